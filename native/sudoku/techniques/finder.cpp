#include "sudoku/techniques/finder.hpp"

#include <stdexcept>

namespace rizume::sudoku {
namespace {

const std::map<std::string, Finder*> kFinders = {
    {"last_cell", find_last_cell},         {"hidden_single", find_hidden_single},
    {"naked_single", find_naked_single},   {"pointing", find_pointing},
    {"claiming", find_claiming},           {"naked_subset", find_naked_subset},
    {"hidden_subset", find_hidden_subset},
};

struct Field {
    int Options::* member;
    int most;
};

const std::map<std::string, Field> kFields = {
    {"size", {&Options::size, kMaxSize}},
    {"houses", {&Options::houses, 15}},
    {"locked", {&Options::locked, 1}},
};

}  // namespace

Rung::Rung(const std::string& finder_name, const std::map<std::string, int>& named_options) {
    const auto finder = kFinders.find(finder_name);
    if (finder == kFinders.end()) throw std::invalid_argument("unknown finder: " + finder_name);
    find = finder->second;
    for (const auto& [name, value] : named_options) {
        const auto field = kFields.find(name);
        if (field == kFields.end() || value < 0 || value > field->second.most) {
            throw std::invalid_argument("bad finder option: " + name);
        }
        options.*field->second.member = value;
    }
}

}  // namespace rizume::sudoku
