#include <nanobind/stl/array.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <bit>
#include <memory>
#include <unordered_map>

#include "sudoku/bindings/classic.hpp"
#include "sudoku/canonical.hpp"

namespace rizume::bindings {
namespace {

using namespace nb::literals;
using namespace sudoku;

// The batch solver leaves too many lanes idle with fewer puzzles, and cannot keep a shorter time limit.
constexpr size_t kFewestInBatch = 64;
constexpr double kLeastSecondsForBatch = 0.01;

// Sixteen characters at a time, since blanks and digits come in no order that a branch could predict.
bool read_cells(const char* text, ClassicGrid& cells) {
    using Bytes = uint8_t __attribute__((vector_size(16)));
    Bytes strangers{};
    for (const int at : {0, 16, 32, 48, 64, 65}) {
        Bytes part;
        std::memcpy(&part, text + at, sizeof part);
        part = (part - '0') & Bytes(part != '.');
        strangers |= Bytes(part > 9);
        std::memcpy(&cells[at], &part, sizeof part);
    }
    const auto halves = std::bit_cast<std::array<uint64_t, 2>>(strangers);
    return !(halves[0] | halves[1]);
}

bool read_cells(PyObject* item, ClassicGrid& cells) {
    if (!PyUnicode_CheckExact(item) && !PyUnicode_Check(item)) return false;
    Py_ssize_t size;
    const char* text = PyUnicode_AsUTF8AndSize(item, &size);
    if (!text) PyErr_Clear();  // A lone surrogate, which is no digit either.
    return text && size == 81 && read_cells(text, cells);
}

// The texts of numbered lines from `start`, for as long as each is a grid with `fewest_blanks` or more,
// and has some digit d outside column d.
nb::list plain_texts(const nb::list& lines, size_t start, int fewest_blanks) {
    nb::list texts;
    ClassicGrid cells;
    for (size_t at = start; at < lines.size(); ++at) {
        PyObject* line = PyList_GetItem(lines.ptr(), at);
        require(PyTuple_Check(line) && PyTuple_Size(line) == 2, "expected a number and a text");
        PyObject* item = PyTuple_GetItem(line, 1);
        if (!read_cells(item, cells)) break;
        uint8_t blanks = 0;
        for (const uint8_t cell : cells) blanks += cell == 0;
        int cell = 0;
        while (cell < 81 && (cells[cell] == 0 || cells[cell] == cell % 9 + 1)) ++cell;
        if (blanks < fewest_blanks || cell == 81) break;
        texts.append(nb::handle(item));
    }
    return texts;
}

// The answers for many grids. No Python object is made for one until it is read.
class SolvedBatch {
  public:
    // Left uninitialised, so that pages for second solutions are touched only where there are any.
    explicit SolvedBatch(size_t size)
        : states_(size, kUnread),
          counts_(size),
          givens_(new ClassicGrid[size]),
          firsts_(new ClassicGrid[size]),
          seconds_(new ClassicGrid[size]) {}

    // Takes a str of 81 digits and dots, and leaves anything else unread.
    bool read(size_t index, PyObject* item) {
        if (!read_cells(item, givens_[index])) return false;
        states_[index] = kWaiting;
        return true;
    }

    // Takes what `read` does, or a pair of that and the marks that bind the grid.
    void read_tidied(size_t index, const nb::object& item) {
        if (!nb::isinstance<nb::tuple>(item)) {
            read(index, item.ptr());
            return;
        }
        ClassicMarks marks;
        require(nb::len(item) == 2 && nb::try_cast(item[1], marks), "expected a grid and 81 masks");
        require(std::ranges::max(marks) < 1 << 9, "mask out of range");
        if (!read(index, item[0].ptr())) return;
        marks_[index] = marks;
        states_[index] = kWaitingWithMarks;
    }

    // Decides most of the grids without marks, counting up to two solutions. `solve` does the rest.
    void solve_in_batch(const Solver& solver, Budget& budget) {
        std::vector<uint8_t> counts(states_.size());
        for (size_t i = 0; i < counts.size(); ++i)
            counts[i] = states_[i] == kWaiting ? Batch::kWanted : Batch::kSkipped;
        solver.solve_in_batch({counts, givens_.get(), firsts_.get(), seconds_.get()}, budget);
        for (size_t i = 0; i < counts.size(); ++i) {
            if (counts[i] >= Batch::kWanted) continue;
            states_[i] = kDecided;
            counts_[i] = counts[i];
        }
    }

    void solve(const Solver& solver, uint64_t limit, Budget& budget) {
        Solutions found;
        for (; finished_ < states_.size(); ++finished_) {
            if (states_[finished_] == kUnread || states_[finished_] == kDecided) continue;
            if (budget.cancelled()) return;
            budget.renew();
            const ClassicMarks* marks =
                states_[finished_] == kWaitingWithMarks ? &marks_[finished_] : nullptr;
            solver.solve(givens_[finished_], marks, limit, budget, found);
            budget.spent();
            if (budget.cancelled()) return;
            states_[finished_] = found.gave_up ? kGaveUp : kDecided;
            counts_[finished_] = found.count;
            if (found.count > 0) firsts_[finished_] = found.first;
            if (found.count > 1) seconds_[finished_] = found.second;
        }
    }

    size_t finished() const { return finished_; }

    nb::object answer(size_t index) const {
        if (index >= finished_) throw nb::index_error();
        if (states_[index] == kUnread) return nb::none();
        const uint64_t count = counts_[index];
        return nb::make_tuple(count, states_[index] == kGaveUp, count > 0 ? text(firsts_[index]) : nb::none(),
                              count > 1 ? text(seconds_[index]) : nb::none());
    }

    // The puzzles, counts and two solutions of a run, as four lists. None unless all of it is decided.
    nb::object columns(size_t start, size_t stop) const {
        if (start > stop || stop > finished_) throw nb::index_error();
        nb::list puzzles, counts, firsts, seconds;
        for (size_t index = start; index < stop; ++index) {
            if (states_[index] != kDecided) return nb::none();
            puzzles.append(text(givens_[index]));
            counts.append(counts_[index]);
            firsts.append(counts_[index] > 0 ? text(firsts_[index]) : nb::none());
            seconds.append(counts_[index] > 1 ? text(seconds_[index]) : nb::none());
        }
        return nb::make_tuple(puzzles, counts, firsts, seconds);
    }

    // For each grid, whether it has exactly one solution, and if so that solution.
    nb::tuple unique_solutions() const {
        std::vector<uint8_t> are_unique(finished_);
        nb::list solutions;
        for (size_t index = 0; index < finished_; ++index) {
            are_unique[index] = states_[index] == kDecided && counts_[index] == 1;
            solutions.append(are_unique[index] ? text(firsts_[index]) : nb::none());
        }
        return nb::make_tuple(to_bytes(are_unique), solutions);
    }

  private:
    enum State : uint8_t { kUnread, kWaiting, kWaitingWithMarks, kDecided, kGaveUp };

    std::vector<State> states_;
    std::vector<uint64_t> counts_;
    std::unique_ptr<ClassicGrid[]> givens_, firsts_, seconds_;
    std::unordered_map<size_t, ClassicMarks> marks_;
    size_t finished_ = 0;
};

// For an item that is not 81 digits and dots, tidy(index) gives that text, the text with marks, or None.
SolvedBatch solve_batch(const nb::list& puzzles, const nb::callable& tidy, uint64_t limit,
                        const Limits& limits, std::optional<std::string_view> solver_name) {
    require(limit > 0, "limit must be positive");
    const Solver& solver = solver_named(solver_name);
    const size_t size = puzzles.size();
    SolvedBatch batch(size);
    for (size_t i = 0; i < size; ++i) {
        require(puzzles.size() == size, "the list changed");
        if (!batch.read(i, PyList_GetItem(puzzles.ptr(), i))) batch.read_tidied(i, tidy(i));
    }
    run_until_stopped(limits, [&](Budget& budget) {
        if (limit == 2 && size >= kFewestInBatch && limits.seconds >= kLeastSecondsForBatch)
            batch.solve_in_batch(solver, budget);
        batch.solve(solver, limit, budget);
    });
    return batch;
}

nb::object canonical_form(const nb::bytes& givens, const Limits& limits) {
    ClassicGrid grid;
    std::ranges::copy(checked_cells(givens, 9), grid.begin());
    std::optional<Canonical> found;
    run(limits, [&](Budget& budget) { found = canonical(grid, budget); });
    if (!found) return nb::none();
    return to_bytes(found->form);
}

nb::list canonical_texts(const nb::list& puzzles, const Limits& limits) {
    std::vector<ClassicGrid> grids(puzzles.size());
    for (size_t i = 0; i < grids.size(); ++i)
        require(read_cells(PyList_GetItem(puzzles.ptr(), i), grids[i]), "expected 81 digits and dots");
    size_t finished = 0;
    run(limits, [&](Budget& budget) {
        for (; finished < grids.size(); ++finished) {
            const std::optional<Canonical> found = canonical(grids[finished], budget);
            if (!found) return;
            grids[finished] = found->form;
        }
    });
    nb::list forms;
    for (size_t i = 0; i < finished; ++i) forms.append(text(grids[i]));
    return forms;
}

}  // namespace

void bind_classic_solver(nb::module_& module) {
    module.def("canonical_form", canonical_form, "givens"_a, "limits"_a);
    module.def("canonical_texts", canonical_texts, "puzzles"_a, "limits"_a);
    module.def("plain_texts", plain_texts, "lines"_a, "start"_a, "fewest_blanks"_a);
    module.def("solver_names", [] {
        std::vector<std::string_view> names;
        for (const Solver& solver : solvers()) names.push_back(solver.name);
        return names;
    });
    nb::class_<SolvedBatch>(module, "SolvedBatch")
        .def("__len__", &SolvedBatch::finished)
        .def("answer", &SolvedBatch::answer, "index"_a)
        .def("unique_solutions", &SolvedBatch::unique_solutions)
        .def("columns", &SolvedBatch::columns, "start"_a, "stop"_a);
    module.def("solve_batch", solve_batch, "puzzles"_a, "tidy"_a, "limit"_a, "limits"_a,
               "solver"_a = nb::none());
}

}  // namespace rizume::bindings
