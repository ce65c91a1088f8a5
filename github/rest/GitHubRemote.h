#pragma once

#include "github/rest/RestClient.h"

namespace signalbox {

/// A repository behind GitHub's REST API. `fullName` is "owner/repo".
std::unique_ptr<Remote> makeGitHubRemote(std::shared_ptr<ApiHost> host, std::shared_ptr<Store> store, bool offline,
                                         const QString& fullName);

} // namespace signalbox
