#pragma once

#include <cstddef>
#include <ranges>
#include <type_traits>
#include <vector>

namespace signalbox {

/// The number inside an id. Ids are `enum class`es, so that one kind cannot be passed for another.
template <typename Id>
    requires std::is_enum_v<Id>
constexpr auto raw(Id id)
{
    return static_cast<std::underlying_type_t<Id>>(id);
}

/// A vector whose positions are one kind of id.
template <typename Id, typename T>
class IdVector : public std::vector<T> {
    using Base = std::vector<T>;

public:
    using Base::Base;

    decltype(auto) operator[](Id id) { return Base::operator[](static_cast<std::size_t>(id)); }
    decltype(auto) operator[](Id id) const { return Base::operator[](static_cast<std::size_t>(id)); }

    Id add(T item)
    {
        this->push_back(std::move(item));
        return static_cast<Id>(this->size() - 1);
    }

    auto ids() const
    {
        return std::views::iota(std::size_t(0), this->size())
            | std::views::transform([](std::size_t position) { return static_cast<Id>(position); });
    }
};

} // namespace signalbox
