#include "tree.hpp"

#include <fmt/format.h>
#include <steps/error.hpp>

namespace shared_virtual_memory {

void Tree::insert(std::span<const Entry> entries) {
    for (const auto& [key, value] : entries) {
        Node** link = &root_;
        while (*link != nullptr && (*link)->key != key) {
            link = key < (*link)->key ? &(*link)->left : &(*link)->right;
        }
        if (*link != nullptr) {
            (*link)->value = value;
        } else if (used_ < pool_.size()) {
            pool_[used_] = {key, value, nullptr, nullptr};
            *link = &pool_[used_++];
        } else {
            throw steps::InputError{fmt::format("the tree has room for only {} keys", used_)};
        }
    }
}

void Tree::require_root() const {
    if (used_ == 0) {
        throw steps::InputError{"the tree has no key yet"};
    }
}

}  // namespace shared_virtual_memory
