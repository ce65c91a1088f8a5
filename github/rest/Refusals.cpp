#include "github/rest/Refusals.h"

#include "github/rest/Payloads.h"
#include "model/base/Text.h"

namespace signalbox {
namespace {

QString adviceOnPermission(const HttpReply& reply, bool hasToken)
{
    // The header's link is left out: it is signed, and good for an hour.
    if (reply.headers.value("x-github-sso").startsWith("required")) {
        return u"The organisation uses single sign-on: authorise the token for it under Configure SSO in GitHub's "
               u"token settings, or run “gh auth refresh”."_s;
    }
    if (!hasToken)
        return u"Sign in, run “gh auth login” or set SIGNALBOX_TOKEN."_s;
    const QString needed = QString::fromUtf8(reply.headers.value("x-accepted-github-permissions"));
    return needed.isEmpty() ? QString() : u"A fine-grained token needs the permission %1."_s.arg(needed);
}

} // namespace

Failure failureFrom(const HttpReply& reply, const QString& deed, bool hasToken)
{
    using enum Failure::Kind;
    QString said = payload::errorMessage(reply.body);
    if (said.endsWith(u'.'))
        said.chop(1);
    const QString refused =
        u"GitHub refused to %1: %2."_s.arg(deed, said.isEmpty() ? u"status %1"_s.arg(reply.status) : said);
    const QString advice = adviceOnPermission(reply, hasToken);
    switch (reply.status) {
    case 403:
        return {Forbidden, (refused + u' ' + advice).trimmed()};
    case 404:
        return {NotFound,
                u"Cannot %1: %2. %3"_s.arg(deed, said.isEmpty() || said == u"Not Found" ? u"not found"_s : said,
                                           hasToken ? u"Check the name, and that the token may see it."_s
                                                    : u"If it is private, a token is needed. "_s + advice)};
    case 410:
        // A retired version of the API has the same status as an expired log.
        if (said.contains(u"version", Qt::CaseInsensitive))
            return {Refused, refused + u" Update Signalbox."_s};
        return {Gone, u"Cannot %1: it has expired. GitHub keeps logs for 90 days unless told otherwise."_s.arg(deed)};
    default:
        return {Refused, refused};
    }
}

} // namespace signalbox
