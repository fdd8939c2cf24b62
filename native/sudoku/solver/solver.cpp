#include "sudoku/solver/solver.hpp"

#include <vector>

namespace rizume::sudoku {

std::span<const Solver> solvers() {
    static const std::vector<Solver> available = [] {
        std::vector<Solver> found;
#ifdef __x86_64__
        if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
            __builtin_cpu_supports("bmi2")) {
            if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vpopcntdq")) {
                found.push_back(avx512_solver());
            }
            found.push_back(avx2_solver());
        }
#endif
        found.push_back(portable_solver());
        return found;
    }();
    return available;
}

}  // namespace rizume::sudoku
