#include "sudoku/scarcity.hpp"

#include "common/random.hpp"

namespace rizume::sudoku {
namespace {

// A position with its singles. A single stays one until it is placed, so only new ones are looked for.
struct Walker {
    explicit Walker(const Position& start) : position(start) { look_everywhere(); }

    void look_at_cell(int cell) {
        if (!is_single(position.digits(cell))) return;
        naked.add(cell);
        digit_in[cell] = lowest(position.digits(cell));
    }

    void look_at_house(int house, int digit) {
        const Mask places = position.places(house, digit);
        if (!is_single(places)) return;
        const House& where = position.geometry().houses[house];
        const int cell = where.cells[lowest(places)];
        (where.kind == kBlock ? in_block : in_line).add(cell);
        digit_in[cell] = digit;
    }

    void look_everywhere() {
        for (const int cell : position.open()) look_at_cell(cell);
        for (int house = 0; house < position.geometry().house_count(); ++house) {
            for (const int digit : bits(position.missing(house))) look_at_house(house, digit);
        }
    }

    void place(int cell, int digit) {
        const Geometry& geometry = position.geometry();
        const Mask rivals = position.digits(cell) & ~bit(digit);
        const CellSet peers = position.cells(digit) & geometry.peers[cell];
        position.place(cell, digit);
        for (CellSet* singles : {&in_block, &in_line, &naked}) singles->erase(cell);
        for (const auto [house, place] : geometry.memberships[cell]) {
            for (const int rival : bits(rivals)) look_at_house(house, rival);
        }
        for (const int peer : peers) {
            look_at_cell(peer);
            for (const auto [house, place] : geometry.memberships[peer]) look_at_house(house, digit);
        }
    }

    void follow(const Step& step) {
        for (const Candidate c : step.remove) position.remove(cell_of(c), digit_of(c));
        if (!step.remove.empty()) look_everywhere();
        for (const Candidate c : step.place) {
            if (position.has(c)) place(cell_of(c), digit_of(c));
        }
    }

    Position position;
    CellSet in_block, in_line, naked;
    std::array<int, kMaxCells> digit_in{};
};

int any_of(const CellSet& cells, Random& random) {
    auto cell = cells.begin();
    for (int skipped = random.below(cells.size()); skipped; --skipped) ++cell;
    return *cell;
}

uint8_t size_of(const CellSet& cells) { return static_cast<uint8_t>(cells.size()); }

}  // namespace

std::vector<Moment> sample_moments(const Position& position, const Path& path, int walks, int policy) {
    const Walker start(position);
    std::vector<Moment> moments;
    for (int walk = 0; walk < walks; ++walk) {
        Random random(0, walk);
        Walker walker = start;
        auto step = path.steps.begin();
        while (walker.position.open() && !walker.position.broken()) {
            const CellSet singles = walker.in_block | walker.in_line | walker.naked;
            if (!singles) {
                if (step == path.steps.end()) break;
                walker.follow(*step++);
                continue;
            }
            moments.push_back({size_of(walker.position.open()), size_of(singles), size_of(walker.in_block),
                               size_of(walker.in_line), size_of(walker.naked)});
            const int cell = any_of(policy && walker.in_block ? walker.in_block : policy && walker.in_line ? walker.in_line : singles, random);
            walker.place(cell, walker.digit_in[cell]);
        }
    }
    return moments;
}

}  // namespace rizume::sudoku
