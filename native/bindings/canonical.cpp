#include "sudoku/canonical.hpp"

#include <algorithm>

#include "bindings/support.hpp"

namespace rizume::bindings {
namespace {

using namespace nb::literals;
using namespace sudoku;

nb::object canonical_form(const nb::bytes& givens, const Limits& limits) {
    ClassicGrid grid;
    std::ranges::copy(checked_cells(givens, 9), grid.begin());
    std::optional<Canonical> found;
    run(limits, [&](Budget& budget) { found = canonical(grid, budget); });
    if (!found) return nb::none();
    return to_bytes(found->form);
}

}  // namespace

void bind_canonical(nb::module_& module) {
    module.def("canonical_form", canonical_form, "givens"_a, "limits"_a);
}

}  // namespace rizume::bindings
