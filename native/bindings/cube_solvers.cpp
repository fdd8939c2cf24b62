#include <nanobind/ndarray.h>
#include <nanobind/stl/string_view.h>

#include "bindings/cubes.hpp"
#include "cube/optimal.hpp"
#include "cube/two_phase.hpp"

namespace rizume::bindings {
namespace {

using namespace nb::literals;
using namespace cube;

constexpr int kMostThreads = 1024;

template <class... Traits>
using Buffer = nb::ndarray<uint8_t, nb::ndim<1>, nb::c_contig, nb::device::cpu, Traits...>;

bool is_two_phase(std::string_view name) {
    require(name == "two-phase" || name == "optimal-half" || name == "optimal-quarter", "no such table");
    return name == "two-phase";
}

// The contents are trusted: the cache has checked them.
template <class Tables, class Bytes>
Tables& tables_in(const Bytes& buffer) {
    require(buffer.size() == sizeof(Tables), "the buffer is of the wrong size");
    require(reinterpret_cast<uintptr_t>(buffer.data()) % 64 == 0, "the buffer is not aligned");
    return *reinterpret_cast<Tables*>(buffer.data());
}

void build_table(std::string_view name, const Buffer<>& buffer, int threads, Progress& progress,
                 const Limits& limits) {
    require(threads >= 1 && threads <= kMostThreads, "bad number of threads");
    auto* two_phase = is_two_phase(name) ? &tables_in<TwoPhaseTables>(buffer) : nullptr;
    auto* optimal = two_phase ? nullptr : &tables_in<OptimalTables>(buffer);
    bool built = false;
    run(limits, [&](Budget& budget) {
        const Builder builder{threads, progress, budget};
        built = two_phase ? two_phase->build(builder) : optimal->build(name == "optimal-quarter", builder);
    });
    if (!built) throw Stopped();
}

nb::object moves_or_none(const std::optional<std::vector<uint8_t>>& moves) {
    return moves ? nb::object(to_bytes(*moves)) : nb::none();
}

struct TwoPhase {
    explicit TwoPhase(const Buffer<nb::ro>& bytes)
        : buffer(bytes), tables(tables_in<const TwoPhaseTables>(bytes)) {}

    nb::tuple solve(const nb::bytes& bytes, int max_moves, const Limits& limits) const {
        const Cubies cubies = checked_cube(bytes);
        require(max_moves >= 0, "negative length");
        TwoPhaseResult result;
        run(limits, [&](Budget& budget) { result = solve_in_two_phases(tables, cubies, max_moves, budget); });
        return nb::make_tuple(moves_or_none(result.moves), result.gave_up, result.nodes);
    }

    Buffer<nb::ro> buffer;
    const TwoPhaseTables& tables;
};

struct Optimal {
    Optimal(const Buffer<nb::ro>& bytes, bool quarter)
        : buffer(bytes), tables(tables_in<const OptimalTables>(bytes)), quarter_turns(quarter) {}

    nb::tuple solve(const nb::bytes& bytes, int max_moves, int threads, const Limits& limits) const {
        const Cubies cubies = checked_cube(bytes);
        require(max_moves >= 0 && threads >= 1 && threads <= kMostThreads, "bad length or number of threads");
        OptimalResult result;
        run(limits, [&](Budget& budget) {
            result = solve_optimally(tables, quarter_turns, cubies, max_moves, threads, budget);
        });
        return nb::make_tuple(moves_or_none(result.moves), result.lower_bound, result.nodes);
    }

    Buffer<nb::ro> buffer;
    const OptimalTables& tables;
    bool quarter_turns;
};

}  // namespace

void bind_cube_solvers(nb::module_& module) {
    module.def("cube_table_size", [](std::string_view name) {
        return is_two_phase(name) ? sizeof(TwoPhaseTables) : sizeof(OptimalTables);
    });
    module.def("cube_table_version", [](std::string_view name) {
        return is_two_phase(name) ? TwoPhaseTables::kVersion : OptimalTables::kVersion;
    });
    nb::class_<Progress>(module, "TableProgress")
        .def(nb::init<>())
        .def_prop_ro("fraction", [](const Progress& progress) { return progress.fraction.load(); });
    module.def("build_cube_table", build_table, "name"_a, "buffer"_a.noconvert(), "threads"_a, "progress"_a,
               "limits"_a);
    nb::class_<TwoPhase>(module, "TwoPhase")
        .def(nb::init<const Buffer<nb::ro>&>(), "buffer"_a.noconvert())
        .def("solve", &TwoPhase::solve, "cube"_a, "max_moves"_a, "limits"_a);
    nb::class_<Optimal>(module, "Optimal")
        .def(nb::init<const Buffer<nb::ro>&, bool>(), "buffer"_a.noconvert(), "quarter"_a)
        .def("solve", &Optimal::solve, "cube"_a, "max_moves"_a, "threads"_a, "limits"_a);
}

}  // namespace rizume::bindings
