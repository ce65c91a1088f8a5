#pragma once

#include <QString>

#include <memory>
#include <optional>
#include <variant>
#include <vector>

namespace signalbox {

/// Part of a text that is only partly known: literal text, or a hole that names what is missing (`matrix.shard`).
struct TextPiece {
    QString text;
    bool isHole = false;

    bool operator==(const TextPiece&) const = default;
};
using PartialText = std::vector<TextPiece>;

/// A value of GitHub's expression language, or *unknown*: what cannot be told before a run. Cheap to copy.
class Value {
public:
    enum class Kind { Null, Boolean, Number, String, Array, Object, Unknown };
    using Items = std::vector<Value>;
    using Members = std::vector<std::pair<QString, Value>>;

    /// What is known about an unknown value.
    struct Unknown {
        /// Its text, as far as that is known; one hole if nothing is.
        PartialText pieces;
        /// The first missing fact that it rests on, such as `needs.plan.outputs.matrix`.
        QString cause;
        /// `unknown || true` is true whichever value it has.
        std::optional<bool> truth;
    };

    Value() = default;
    Value(bool value);
    Value(double value);
    Value(QString value);
    Value(Items items);
    Value(Members members);
    Value(Unknown unknown);
    Value(const char*) = delete;

    /// The unknown value of a context path such as `vars.POOL`.
    static Value unknown(const QString& path);
    /// An object whose other keys are unknown, not null. `path` names it.
    static Value partial(const QString& path, Members members);

    Kind kind() const { return static_cast<Kind>(m_data.index()); }
    bool isNull() const { return kind() == Kind::Null; }
    bool isString() const { return kind() == Kind::String; }
    bool isArray() const { return kind() == Kind::Array; }
    bool isObject() const { return kind() == Kind::Object; }
    bool isUnknown() const { return kind() == Kind::Unknown; }
    bool isScalar() const { return kind() <= Kind::String; }
    bool isPartial() const;
    /// The first unknown at any depth, if any. A partial object is one.
    std::optional<Value> firstUnknown() const;

    /// A step stands between this value and what it was read from, and may have changed it.
    bool isPresumed() const { return m_presumed; }
    Value presumedIf(bool presumed) const;

    /// Empty where the value is of another kind.
    const Items& items() const;
    const Members& members() const;
    const Unknown& unknownFacts() const;
    /// An object's member, whatever the key's case; null pointer if it has none.
    const Value* find(QStringView key) const;
    /// What `value.key` gives in an expression: null if absent, unknown if this is.
    Value at(const QString& key) const;

    std::optional<bool> truth() const;
    bool isTrue() const { return truth().value_or(false); }
    double toNumber() const;
    /// As GitHub prints it. Unknown parts are written `${{ path }}`.
    QString toText() const;
    PartialText toPartialText() const;
    /// For people: like `toText`, but collections show their values, "linux, gcc, 13".
    QString toLabel() const;

    /// Whether both are the same collection, which is what `==` asks of collections in an expression.
    bool sharesCollectionWith(const Value& other) const;
    /// The same kinds and content, in the same order. This is not the `==` of expressions: see `looselyEqual`.
    bool operator==(const Value& other) const;

private:
    struct Object;

    std::variant<std::monostate, bool, double, QString, std::shared_ptr<const Items>, std::shared_ptr<const Object>,
                 std::shared_ptr<const Unknown>>
        m_data;
    bool m_presumed = false;
};

/// The `==` of expressions, on known values: ignores case, and compares different kinds as numbers.
bool looselyEqual(const Value& left, const Value& right);

/// A number as GitHub prints it: `3.10` gives "3.1".
QString formatNumber(double number);

} // namespace signalbox
