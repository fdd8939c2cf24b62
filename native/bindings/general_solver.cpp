#include <nanobind/stl/vector.h>

#include <set>

#include "bindings/support.hpp"
#include "sudoku/general/solver.hpp"

namespace rizume::bindings {
namespace {

using namespace nb::literals;
using sudoku::general::Solutions;
using sudoku::general::Solver;

void construct(Solver* self, int size, const std::vector<std::vector<int>>& houses) {
    require(size >= 1 && size <= Solver::kLargest, "size out of range");
    std::vector<int> seats(size * size);
    for (const std::vector<int>& house : houses) {
        require(std::ssize(house) == size && std::ssize(std::set(house.begin(), house.end())) == size,
                "a house needs as many different cells as there are digits");
        for (const int cell : house) {
            require(cell >= 0 && cell < size * size, "cell out of range");
            require(++seats[cell] <= Solver::kMostHousesOfCell, "a cell is in too many houses");
        }
    }
    new (self) Solver(size, houses);
}

std::span<const uint8_t> checked(const Solver& solver, const nb::bytes& givens,
                                 const std::vector<Mask>& marks) {
    require(marks.empty() || marks.size() == givens.size(), "wrong number of masks");
    return checked_cells(givens, solver.size());
}

// These work on a copy of the solver, so that threads can share the one that Python holds.
nb::tuple solve(const Solver& solver, const nb::bytes& givens, const std::vector<Mask>& marks, uint64_t limit,
                uint64_t most_guesses, const Limits& limits) {
    const auto cells = checked(solver, givens, marks);
    require(limit > 0, "limit must be positive");
    Solutions found;
    run(limits,
        [&](Budget& budget) { Solver(solver).solve(cells, marks, limit, budget, found, most_guesses); });
    nb::list solutions;
    if (found.count > 0) solutions.append(to_bytes(found.first));
    if (found.count > 1) solutions.append(to_bytes(found.second));
    return nb::make_tuple(found.count, found.gave_up, solutions);
}

std::vector<Mask> candidates(const Solver& solver, const nb::bytes& givens, const std::vector<Mask>& marks) {
    return Solver(solver).candidates(checked(solver, givens, marks), marks);
}

}  // namespace

void bind_general_solver(nb::module_& module) {
    nb::class_<Solver>(module, "GeneralSolver")
        .def("__init__", construct, "size"_a, "houses"_a)
        .def("solve", solve, "givens"_a, "marks"_a, "limit"_a, "most_guesses"_a, "limits"_a)
        .def("candidates", candidates, "givens"_a, "marks"_a);
}

}  // namespace rizume::bindings
