#pragma once

#include <QByteArrayView>

#include <optional>

/// yaml-cpp tells where a node begins and never where it ends. These functions find the rest in the file's bytes.
namespace signalbox::yaml {

/// The first byte at or after `at` that is no white space or comment.
qsizetype skipBlanks(QByteArrayView bytes, qsizetype at);

/// Where a node's content begins, past any anchor and tag at `at`.
qsizetype skipProperties(QByteArrayView bytes, qsizetype at);

/// Just past the quote that closes the one at `at`; nothing if it is never closed.
std::optional<qsizetype> quotedEnd(QByteArrayView bytes, qsizetype at);

/// The end of the plain scalar at `at`, which reads as `value`.
qsizetype plainEnd(QByteArrayView bytes, qsizetype at, QByteArrayView value);

/// Just past the last visible character of the `|` or `>` scalar at `at`.
qsizetype blockScalarEnd(QByteArrayView bytes, qsizetype at, QByteArrayView value);

/// The end of the anchor, alias, tag or word at `at`.
qsizetype wordEnd(QByteArrayView bytes, qsizetype at);

/// Just past the bracket or brace that follows a flow collection's last item.
qsizetype flowEnd(QByteArrayView bytes, qsizetype lastItemEnd);

} // namespace signalbox::yaml
