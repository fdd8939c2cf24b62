// Filling the table, by breadth-first search over sets of bits.
//
// A row of bits is all the edge positions for one position of the corners: the first of a class, with its D
// layer turned 0 to 3 times. A move takes a whole row to one other row, so each class can pull from its
// neighbours while they lie in the cache, and no two threads write to one place.
#include "cube/optimal/table.hpp"

#include <algorithm>
#include <numeric>

#include "common/bits.hpp"

namespace rizume::cube::optimal {
namespace {

using Levels = std::array<uint8_t, 4>;  // Four entries, from 0 to 3 above the base.

// The commonest patterns, which are 63.
bool has_code(const Levels& levels) {
    if (levels == Levels{1, 3, 3, 3}) return false;
    const auto with = [&](int level) { return std::ranges::count(levels, level); };
    if (with(0)) return with(0) == 4 || (with(0) == 1 && (with(1) == 3 || with(2) == 3));
    return with(1) < 2 || with(1) == 4 || (with(1) == 2 && with(2) == 2);
}

struct Codes {
    // The highest is first, so that a word of zeros is one that the search has not reached.
    Codes() {
        for (int pattern = 255, code = 0; pattern >= 0; --pattern) {
            Levels four;
            for (int entry = 0; entry < 4; ++entry) four[entry] = pattern >> 2 * entry & 3;
            if (has_code(four)) levels.at(code++) = four;
        }
        for (uint8_t level = 0; level < 3; ++level) {
            for (int entry = 0; entry < 4; ++entry) {
                for (uint32_t code = 0; code < kExactCode; ++code) {
                    Levels most = levels[code];
                    most[entry] = std::min(most[entry], level);
                    lowered[level][entry][code] = highest_within(most);
                }
            }
        }
    }

    uint8_t highest_within(const Levels& most) const {
        const auto height = [&](const Levels& four) {
            return std::ranges::equal(four, most, std::less_equal())
                       ? std::reduce(four.begin(), four.end(), 0)
                       : -1;
        };
        return static_cast<uint8_t>(std::ranges::max_element(levels, {}, height) - levels.begin());
    }

    std::array<Levels, kExactCode> levels;
    std::array<Array2<uint8_t, 4, kExactCode>, 3> lowered;  // By level, entry and code.
};

// The rings of edges as the bytes of a number, D lowest and then U, and a change to them, which treats each
// ring alone.
struct EdgeMap {
    uint32_t operator()(uint32_t rings) const {
        return parts[0][rings & 255] ^ parts[1][rings >> 8 & 255] ^ parts[2][rings >> 16];
    }

    Array2<uint32_t, 3, kEdgeRings> parts;
};

// Undoes what `follow` does to each edge.
template <class Follow>
EdgeMap undoing(Follow&& follow) {
    const auto in_order = [](int slot) { return slot < 8 ? slot ^ 4 : slot; };
    Array2<uint32_t, 12, 4> sources;
    for (int slot = 0; slot < 12; ++slot) {
        for (int digit = 0; digit < 4; ++digit) {
            const Edge image = follow(Edge{slot, digit});
            sources[in_order(image.slot)][image.digit] = digit << 2 * in_order(slot);
        }
    }
    EdgeMap map;
    for (int ring = 0; ring < 3; ++ring) {
        const auto* slots = &sources[4 * ring];
        for (int digits = 0; digits < kEdgeRings; ++digits) {
            map.parts[ring][digits] = slots[0][digits & 3] | slots[1][digits >> 2 & 3] |
                                      slots[2][digits >> 4 & 3] | slots[3][digits >> 6];
        }
    }
    return map;
}

// Numbers the edge positions of a row. Those with one middle ring are a run of whole 64-bit words, in the
// order of the table's words. The D ring is taken as it is before the row's turns of the D layer.
struct Columns {
    Columns(const Index& index, bool large) : starts(kEdgeRings * kEdgeRings) {
        for (unsigned middle = 0; middle < kEdgeRings; ++middle) {
            const unsigned stored = as_stored(middle, large), kind = kind_of(middle, large);
            const auto first = stored == middle ? static_cast<uint32_t>(rings.size()) : runs[stored].first;
            for (unsigned both = 0; both < kEdgeRings * kEdgeRings; ++both) {
                const unsigned up = both / kEdgeRings, down = both % kEdgeRings;
                if (down == 0) starts[up + kEdgeRings * middle] = first + index.edge_starts[kind][up];
                if (stored == middle && as_stored(up, large) == up && as_stored(down, large) == down &&
                    kinds_fit(kind, kind_of(up, large), kind_of(down, large)))
                    rings.push_back(down | up << 8 | middle << 16);
            }
            rings.resize((rings.size() + 63) / 64 * 64);
            runs[middle] =
                stored == middle ? Run{first, static_cast<uint32_t>(rings.size()) - first} : runs[stored];
        }
    }

    struct Run {
        uint32_t first, length;
    };

    std::array<Run, kEdgeRings> runs;
    std::vector<uint32_t> starts;  // By the U and middle rings.
    std::vector<uint32_t> rings;
};

class Filler {
  public:
    Filler(Table& table, bool large, int base)
        : table_(table),
          index_(table.index),
          large_(large),
          base_(base),
          // The words within this fit in kExactWords.
          exact_within_(std::min(base - 2, table.quarter_turns && !large ? 7 : 6)),
          corners_(table.index.build(large)),
          columns_(table.index, large),
          within_(4 * kCornerClasses, columns_.rings.size()),
          wider_(4 * kCornerClasses, columns_.rings.size()),
          reached_(kCornerClasses) {
        for (uint32_t code = 0; code < kExactCode; ++code) {
            for (int entry = 0; entry < 4; ++entry) {
                const int level = codes_.levels[code][entry];
                table.entries[code][entry] = static_cast<uint8_t>(level ? base_ + level : 0);
            }
        }
    }

    bool fill(const Builder& builder) {
        const int deepest = base_ + 2;
        for (int distance = 0; distance <= deepest; ++distance) {
            std::vector<uint8_t> reached(kCornerClasses);
            const auto fill_class = [&](size_t own, const TaskStop&) {
                reached[own] = distance == 0 ? start(own) : advance(own);
                if (!reached[own]) return;
                record(own, distance);
                if (distance < deepest) complete(own);
                // Each level takes several times as long as the one before.
                builder.progress.fraction = (1 + 3.0 * static_cast<double>(own) / kCornerClasses) /
                                            static_cast<double>(1 << 2 * (deepest - distance + 1));
            };
            if (!run_tasks(kCornerClasses, builder.threads, builder.budget, fill_class)) return false;
            std::swap(within_, wider_);
            reached_ = reached;
        }
        return true;
    }

  private:
    static constexpr Mask kOnAxis = 0007007, kOffAxis = 0770770;

    std::span<Line> lines_of(size_t own) { return {table_.lines() + own * index_.lines, index_.lines}; }

    bool start(size_t own) {
        std::ranges::fill(lines_of(own), Line{{}, table_.highest});
        constexpr uint32_t kAllLower = 3 * (1 + 6 + 36 + 216), kAllMiddle = 0xaa;
        if (own != index_.class_of({0, kAllLower, 0, 0, 0}) / kTransforms) return false;
        for (size_t row = 4 * own; row < 4 * own + 4; ++row) wider_.add(row, columns_.runs[kAllMiddle].first);
        return true;
    }

    // Finds the positions that an entry counts: those whose first move is off the axis.
    bool advance(size_t own) {
        bool any = reached_[own];
        for (size_t row = 4 * own; row < 4 * own + 4; ++row) {
            if (reached_[own]) std::ranges::fill(wider_[row], 0);
            any |= pull(row, kOffAxis);
        }
        return any;
    }

    // Adds all the others that are as near.
    void complete(size_t own) {
        for (size_t row = 4 * own; row < 4 * own + 4; ++row) {
            pull(row, kOnAxis);
            unite(wider_[row], within_[row]);
        }
    }

    // Adds the positions from which one of these moves leads to one that is `within_`. False if there are
    // none.
    bool pull(size_t row, Mask moves) {
        const Transform own_turns{0, 0, 0, static_cast<unsigned>(row % 4)};
        const Rings corners = transformed(corners_[row / 4], own_turns);
        bool any = false;
        for (const int move : bits(moves)) {
            if (table_.quarter_turns && is_half_turn(move)) continue;
            const uint32_t found = index_.class_of(turned(corners, move));
            const Transform to_first = Transform::numbered(found % kTransforms);
            const size_t source = found / kTransforms * 4 + (to_first.up_turns - to_first.down_turns) % 4;
            if (!reached_[source / 4]) continue;
            any = true;
            const EdgeMap back = undoing([&](Edge edge) {
                Edge image = transformed(turned(transformed(edge, own_turns), move), to_first);
                // The middle layer keeps its place against U.
                if (image.slot >= 8) image.slot = 8 + (image.slot + static_cast<int>(to_first.up_turns)) % 4;
                return image;
            });
            uint64_t* target = wider_[row].data();
            const uint32_t *rings = columns_.rings.data(), *starts = columns_.starts.data();
            const uint8_t* ranks = index_.edge_ranks.data();
            for_each_bit(within_[source], [&](int column) {
                const uint32_t before = back(rings[column]);
                const uint32_t own = starts[before >> 8] + ranks[before & 255];
                target[own / 64] |= uint64_t{1} << own % 64;
            });
        }
        return any;
    }

    // Lowers the entries of all that `wider_` holds of a class.
    void record(size_t own, int distance) {
        Line* lines = lines_of(own).data();
        for (unsigned middle = 0; middle < kEdgeRings; ++middle) {
            const Index::Middle facts = index_.middles[0][middle];
            if (facts.turns || as_stored(middle, large_) != middle) continue;
            for (unsigned cube = 0; cube < 16; ++cube) {
                const unsigned up_turns = cube % 4, down_turns = cube / 4;
                const Columns::Run run = columns_.runs[rotated_edges(middle, 4 - up_turns)];
                const BitRow row = wider_[4 * own + (down_turns - up_turns) % 4];
                for_each_bit(row.subspan(run.first / 64, run.length / 64), [&](unsigned rank) {
                    const uint32_t word = facts.first_word + rank;
                    lower(lines[word / kWordsInLine], static_cast<int>(word % kWordsInLine), cube,
                          static_cast<uint8_t>(distance));
                });
            }
        }
    }

    void lower(Line& line, int index, unsigned cube, uint8_t distance) {
        uint32_t word = line.word(index);
        if (distance <= exact_within_ && code_in(word, 3) != kExactCode) {
            word = kExactCode * kExactWords + exact_words_++;
            table_.exact.at(word - kExactCode * kExactWords).fill(table_.highest);
            line.set(index, word);
        }
        if (code_in(word, 3) == kExactCode) {
            uint8_t& entry = table_.exact[word % kExactWords][cube];
            entry = std::min(entry, distance);
            return;
        }
        const uint32_t code = code_in(word, static_cast<int>(cube / 4));
        const uint32_t lowered = codes_.lowered[std::max(0, distance - base_)][cube % 4][code];
        line.set(index, word ^ (code ^ lowered) << cube / 4 * kCodeBits);
        if (distance < line.least) line.least = distance;
    }

    Table& table_;
    const Index& index_;
    bool large_;
    int base_, exact_within_;
    std::atomic<uint32_t> exact_words_{0};
    Codes codes_;
    std::vector<Rings> corners_;
    Columns columns_;
    BitMatrix within_, wider_;      // The positions within the last distance, and within this one.
    std::vector<uint8_t> reached_;  // The classes that have anything `within_`.
};

void add_nearby(Nearby& nearby, bool quarter_turns, const Cubies& cube, int last_face, int distance) {
    uint8_t& least = nearby.distances[Nearby::hash(pieces_of(cube))];
    least = std::min(least, static_cast<uint8_t>(distance));
    for (const int move : bits(kMovesAfter[last_face])) {
        const int further = distance + 1 + (quarter_turns && is_half_turn(move));
        if (further <= nearby.radius)
            add_nearby(nearby, quarter_turns, cube * kMoves[move], face_of(move), further);
    }
}

}  // namespace

bool Table::build(bool quarter, bool large, int base, const Builder& builder) {
    quarter_turns = quarter;
    highest = static_cast<uint8_t>(base + 3);
    // Under a million cubes, which leave most hashes free.
    nearby.radius = std::min(base - 1, 5 + quarter);
    nearby.distances.fill(kNever);
    add_nearby(nearby, quarter, {}, kNoFace, 0);
    return Filler(*this, large, base).fill(builder);
}

}  // namespace rizume::cube::optimal
