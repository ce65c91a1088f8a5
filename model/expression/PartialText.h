#pragma once

#include "model/expression/Value.h"

#include <QStringList>

namespace signalbox {

/// Joins known and unknown values into a string, or into an unknown that keeps its known parts.
class TextBuilder {
public:
    /// GitHub's mebibyte, at two bytes a character. Past it, `append` throws an ExpressionError.
    static constexpr qsizetype mostLength = 512 * 1024;

    TextBuilder& append(QStringView text);
    TextBuilder& appendValue(const Value& value);
    Value build() const;

private:
    PartialText m_pieces;
    QString m_cause;
    qsizetype m_length = 0;
    bool m_presumed = false;
};

bool hasHoles(const PartialText& pieces);

/// With holes written `${{ path }}`.
QString displayText(const PartialText& pieces);

/// What each hole must hold for the pieces to spell `text`, the earlier ones as little as they can; nothing if they
/// cannot spell it.
std::optional<QStringList> fillHoles(const PartialText& pieces, QStringView text,
                                     Qt::CaseSensitivity sensitivity = Qt::CaseSensitive);

} // namespace signalbox
