#include "views/shell/Finder.h"

namespace signalbox {

void Finder::add(QObject* owner, Provider provider)
{
    std::erase_if(m_providers, [](const auto& entry) { return entry.first.isNull(); });
    m_providers.emplace_back(owner, std::move(provider));
}

std::vector<Destination> Finder::destinations() const
{
    std::vector<Destination> all;
    for (const auto& [owner, provider] : m_providers) {
        if (owner)
            std::ranges::move(provider(), std::back_inserter(all));
    }
    return all;
}

} // namespace signalbox
