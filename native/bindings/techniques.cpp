#include <nanobind/stl/map.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <functional>

#include "bindings/support.hpp"
#include "sudoku/ladder.hpp"

namespace rizume::bindings {
namespace {

using namespace nb::literals;
using namespace sudoku;

void make_position(Position* self, const Geometry& geometry, const nb::bytes& givens,
                   const std::optional<nb::bytes>& placed, const std::optional<std::vector<Mask>>& marks,
                   bool marks_are_clues) {
    Position position(geometry, checked_cells(givens, geometry.size));
    require(!marks || static_cast<int>(marks->size()) == geometry.cell_count, "wrong number of marks");
    for (const int cell : marks ? position.open() : CellSet()) {
        if (!marks_are_clues) break;
        for (const int digit : bits(geometry.all_digits & ~(*marks)[cell])) position.forbid(cell, digit);
    }
    if (placed) {
        const auto digits = checked_cells(*placed, geometry.size);
        for (const int cell : position.open()) {
            if (digits[cell]) position.place(cell, digits[cell] - 1);
        }
    }
    for (const int cell : marks ? position.open() : CellSet()) {
        for (const int digit : bits(geometry.all_digits & ~(*marks)[cell])) position.remove(cell, digit);
    }
    new (self) Position(position);
}

// Python numbers candidates and constraints by the grid's own size, where the core uses the largest.
class Packer {
  public:
    explicit Packer(int size) : size_(size) {}

    nb::tuple step(const Step& step) const {
        const auto premise = [&](const Premise& p) {
            return nb::make_tuple(constraints(p.base), constraints(p.cover));
        };
        const auto link = [&](const Link& l) {
            return nb::make_tuple(candidates(l.source), candidates(l.target), l.strong, l.branch);
        };
        const auto cells = [](const CellSet& set) { return each(set, std::identity()); };
        return nb::make_tuple(
            step.rung, candidates(step.place), candidates(step.remove), each(step.premises, premise),
            candidates(step.cases), each(step.lemmas, [&](const Step& s) { return this->step(s); }),
            candidates(step.deadly), each(step.sets, cells), each(step.digits, std::identity()),
            each(step.links, link), step.depth, step.trials);
    }

  private:
    template <class Range, class Convert>
    static nb::list each(const Range& items, Convert&& convert) {
        nb::list converted;
        for (const auto& item : items) converted.append(convert(item));
        return converted;
    }

    nb::list candidates(const std::vector<Candidate>& items) const {
        return each(items, [&](Candidate c) { return cell_of(c) * size_ + digit_of(c); });
    }

    nb::list constraints(const std::vector<Constraint>& items) const {
        return each(items, [&](Constraint c) {
            return is_cell_constraint(c) ? c : (size_ + constraint_house(c)) * size_ + constraint_digit(c);
        });
    }

    int size_;
};

// Steps that stay packed until they are read.
struct PackedPath : Path {
    int size;
};

template <class Work>
PackedPath walk(const Position& position, const Limits& limits, Work&& work) {
    Path path;
    run(limits, [&](Budget& budget) { path = work(budget); });
    return {std::move(path), position.geometry().size};
}

nb::bytes rungs_of(const PackedPath& path) {
    std::vector<uint8_t> rungs;
    for (const Step& step : path.steps) rungs.push_back(static_cast<uint8_t>(step.rung));
    return to_bytes(rungs);
}

}  // namespace

void bind_techniques(nb::module_& module) {
    nb::class_<Geometry>(module, "Geometry")
        .def(nb::init<int, const std::vector<std::vector<int>>&>(), "size"_a, "houses"_a);
    nb::class_<Position>(module, "Position")
        .def("__init__", make_position, "geometry"_a, "givens"_a, "placed"_a = nb::none(),
             "marks"_a = nb::none(), "marks_are_clues"_a = false, nb::keep_alive<1, 2>())
        .def_prop_ro("broken", &Position::broken);
    nb::class_<PackedPath>(module, "Path")
        .def_ro("solved", &Path::solved)
        .def_ro("gave_up", &Path::gave_up)
        .def_prop_ro("rungs", rungs_of)
        .def("step", [](const PackedPath& path, size_t index) {
            return Packer(path.size).step(path.steps.at(index));
        });
    nb::class_<Rung>(module, "Rung")
        .def(nb::init<const std::string&, const std::map<std::string, int>&, std::vector<Rung>>(), "finder"_a,
             "options"_a, "inner"_a);
    nb::class_<Ladder>(module, "Ladder")
        .def("__init__",
             [](Ladder* self, std::vector<Rung> rungs) {
                 require(rungs.size() < 256, "too many rungs");
                 new (self) Ladder{std::move(rungs)};
             })
        .def("climb",
             [](const Ladder& ladder, const Position& position, const Limits& limits) {
                 return walk(position, limits,
                             [&](Budget& budget) { return ladder.climb(position, budget); });
             })
        .def("offers", [](const Ladder& ladder, const Position& position, bool all, const Limits& limits) {
            return walk(position, limits,
                        [&](Budget& budget) { return ladder.offers(position, all, budget); });
        });
}

}  // namespace rizume::bindings
