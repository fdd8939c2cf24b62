#include "cube/two_phase.hpp"

#include <algorithm>
#include <utility>

#include "common/bits.hpp"

namespace rizume::cube {
namespace {

constexpr int kLongestPhase2 = 18;
// A cube that leaves the group needs at least this many moves to come back.
constexpr int kShortestExcursion = 5;
constexpr int kShortestLikelyPhase1 = 7, kUsualLength = 18;

// One of the six ways to look at the cube. They have different short phase 1 solutions.
class Search {
  public:
    Search(const TwoPhaseTables& tables, const Cubies& cube, int axis, bool inverted, int max_moves,
           TwoPhaseResult& result, Budget& budget)
        : tables_(tables),
          axis_(axis),
          inverted_(inverted),
          max_moves_(max_moves),
          result_(result),
          budget_(budget) {
        whole_ = conjugate(inverted ? cube.inverse() : cube, bringing_up(axis));
    }

    // Tries every way with so many moves in phase 1 and after phase 2. True once the whole search is over.
    bool run(int phase1_length, int closing_length) {
        closing_length_ = closing_length;
        return close_with(whole_, closing_length, kNoFace, phase1_length);
    }

  private:
    static bool may_reach(int distance, int left) {
        return distance <= left && (distance > 0 || left == 0 || left >= kShortestExcursion);
    }

    // Moves that end a solution may as well come before the cube. That lets phase 2 be any run of its moves
    // in a solution, not only the last, which a cube with few short solutions needs.
    bool close_with(const Cubies& cube, int left, int last_face, int phase1_length) {
        if (left == 0) return begin_phase1(cube, phase1_length);
        if ((result_.gave_up = budget_.spent())) return true;
        for (const int move : bits(kMovesAfter[last_face] & (left == 1 ? kLeavingMoves : ~Mask{0}))) {
            closing_[left - 1] = static_cast<uint8_t>(move);
            if (close_with(kMoves[move] * cube, left - 1, face_of(move), phase1_length)) return true;
        }
        return false;
    }

    bool begin_phase1(const Cubies& cube, int length) {
        const Edges edges{static_cast<uint16_t>(flip_of(cube)),
                          static_cast<uint16_t>(tables_.coordinates.slice_of(cube))};
        const Oriented start{static_cast<uint16_t>(twist_of(cube)), edges};
        cubes_[0] = cube;
        cubes_known_ = 0;
        return may_reach(tables_.to_phase2[tables_.index_of(start)], length) && phase1(start, 0, length);
    }

    Mask moves_after(size_t depth) const { return kMovesAfter[depth ? face_of(moves_[depth - 1]) : kNoFace]; }

    bool phase1(Oriented cube, size_t depth, int left) {
        if (left == 0) return begin_phase2(depth);
        ++result_.nodes;
        if ((result_.gave_up = budget_.spent())) return true;
        // Asking for every child's entry before reading any lets the waits for memory overlap.
        std::array<Oriented, kMoveCount> children;
        std::array<size_t, kMoveCount> indices;
        const Mask moves = moves_after(depth) & (left == 1 ? kLeavingMoves : ~Mask{0});
        for (const int move : bits(moves)) {
            children[move] = {tables_.coordinates.twist_moves[cube.twist][move],
                              tables_.coordinates.moved(cube.edges, move)};
            tables_.to_phase2.prefetch(indices[move] = tables_.index_of(children[move]));
        }
        Mask promising = 0;
        for (const int move : bits(moves))
            promising |= Mask{may_reach(tables_.to_phase2[indices[move]], left - 1)} << move;
        for (const int move : bits(promising)) {
            moves_[depth] = static_cast<uint8_t>(move);
            cubes_known_ = std::min(cubes_known_, depth);
            if (phase1(children[move], depth + 1, left - 1)) return true;
        }
        return false;
    }

    int small_bound(Ordered cube) const {
        return tables_.by_corners_and_slice[cube.slice * kOrders + cube.corners];
    }

    bool begin_phase2(size_t depth) {
        for (size_t i = std::exchange(cubes_known_, depth); i < depth; ++i)
            cubes_[i + 1] = cubes_[i] * kMoves[moves_[i]];
        const Ordered cube = orders_of(cubes_[depth]);
        const int most = std::min(max_moves_ - closing_length_ - static_cast<int>(depth), kLongestPhase2);
        if (small_bound(cube) > most) return false;
        for (int length = std::max(small_bound(cube), tables_.by_corners_and_edges[tables_.index_of(cube)]);
             length <= most; ++length) {
            if (phase2(cube, depth, length)) return true;
        }
        return false;
    }

    bool phase2(Ordered cube, size_t depth, int left) {
        if (left == 0) return finish(static_cast<int>(depth));
        ++result_.nodes;
        if ((result_.gave_up = budget_.spent())) return true;
        std::array<Ordered, kPhase2Moves.size()> children;
        std::array<size_t, kPhase2Moves.size()> indices;
        Mask allowed = moves_after(depth);
        // A last move about the axis of the first closing one could merge with it.
        if (left == 1 && closing_length_) allowed &= ~(Mask{0007007} << face_of(closing_[0]) % 3 * 3);
        Mask promising = 0;
        for (int i = 0; i < static_cast<int>(kPhase2Moves.size()); ++i) {
            if (!has(allowed, kPhase2Moves[i])) continue;
            children[i] = {tables_.corner_moves[cube.corners][i], tables_.edge_moves[cube.edges][i],
                           tables_.slice_moves[cube.slice][i]};
            if (small_bound(children[i]) >= left) continue;
            tables_.by_corners_and_edges.prefetch(indices[i] = tables_.index_of(children[i]));
            promising |= bit(i);
        }
        for (const int i : bits(promising)) {
            moves_[depth] = static_cast<uint8_t>(kPhase2Moves[i]);
            if (tables_.by_corners_and_edges[indices[i]] < left && phase2(children[i], depth + 1, left - 1))
                return true;
        }
        return false;
    }

    bool finish(int length) {
        for (int i = 0; i < closing_length_; ++i) moves_[length++] = closing_[i];
        std::vector<uint8_t>& moves = result_.moves.emplace();
        for (int i = 0; i < length; ++i) {
            const int move = inverted_ ? inverse_move(moves_[length - 1 - i]) : moves_[i];
            moves.push_back(static_cast<uint8_t>(move_seen_back(axis_, move)));
        }
        return true;
    }

    // The quarter turns of R, F, L and B, in octal a digit a face.
    static constexpr Mask kLeavingMoves = 0550550;

    const TwoPhaseTables& tables_;
    int axis_;
    bool inverted_;
    int max_moves_;
    TwoPhaseResult& result_;
    Budget& budget_;
    Cubies whole_;
    int closing_length_ = 0;
    std::array<uint8_t, kLongestTwoPhase> moves_{}, closing_{};
    // The cube after each move of phase 1, worked out only when a phase 2 needs it.
    std::array<Cubies, kLongestTwoPhase + 1> cubes_;
    size_t cubes_known_ = 0;
};

}  // namespace

TwoPhaseResult solve_in_two_phases(const TwoPhaseTables& tables, const Cubies& cube, int max_moves,
                                   Budget& budget) {
    TwoPhaseResult result;
    max_moves = std::min(max_moves, kLongestTwoPhase);
    std::vector<Search> searches;
    searches.reserve(6);
    for (int view = 0; view < 6; ++view)
        searches.emplace_back(tables, cube, view % 3, view >= 3, max_moves, result, budget);
    for (int length = 0; length <= max_moves; ++length) {
        // Below that many moves a search is mostly a proof that there is none, which closing moves only
        // repeat.
        const int most_closing = max_moves >= kUsualLength ? std::max(0, length - kShortestLikelyPhase1) : 0;
        for (int closing = 0; closing <= most_closing; ++closing) {
            for (Search& search : searches) {
                if (search.run(length - closing, closing)) return result;
            }
        }
    }
    return result;
}

}  // namespace rizume::cube
