// One deduction, with the facts that force it.
#pragma once

#include <vector>

#include "sudoku/position.hpp"

namespace rizume::sudoku {

// Each base constraint needs a true candidate, and each cover constraint allows only one.
struct Premise {
    std::vector<Constraint> base, cover;
};

struct Step {
    int rung = 0;
    std::vector<Candidate> place, remove;
    std::vector<Premise> premises;

    void remove_digit(int digit, const CellSet& cells) {
        for (const int cell : cells) remove.push_back(candidate(cell, digit));
    }

    void remove_digits(int cell, Mask digits) {
        for (const int digit : bits(digits)) remove.push_back(candidate(cell, digit));
    }

    // Adds a premise that rests on one constraint alone.
    void uses(Constraint constraint) { premises.push_back({{constraint}, {}}); }

    void apply(Position& position) const {
        for (const Candidate c : remove) position.remove(cell_of(c), digit_of(c));
        for (const Candidate c : place) position.place(cell_of(c), digit_of(c));
    }
};

inline std::vector<Constraint> cell_constraints(const CellSet& cells) {
    std::vector<Constraint> constraints;
    for (const int cell : cells) constraints.push_back(cell_constraint(cell));
    return constraints;
}

inline std::vector<Constraint> house_constraints(int house, Mask digits) {
    std::vector<Constraint> constraints;
    for (const int digit : bits(digits)) constraints.push_back(house_constraint(house, digit));
    return constraints;
}

}  // namespace rizume::sudoku
