#pragma once

#include "model/edit/MatrixEdit.h"
#include "model/plan/Plan.h"

namespace signalbox {

/// The places in a file where a matrix is written out: in jobs, in their inputs, and as defaults of its own inputs.
std::vector<MatrixSite> matrixSitesIn(const Workflow& file);

/// A job's own matrix, or else one that it passes as JSON, or else where its own would go.
MatrixSite matrixSiteOf(const Workflow& file, const QString& job);

struct EditTarget {
    /// The local file that holds the matrix.
    QString path;
    MatrixSite site;

    bool operator==(const EditTarget&) const = default;
};

/// Where the values of a job's grid are written: in the job, in a call above it, or in JSON handed to such a call.
std::optional<EditTarget> editTargetOf(const Plan& plan, NodeId node);

/// The matrix as written, with `${{ }}` as text. It is an object only if it can be edited.
Value writtenMatrix(const Workflow& file, const MatrixSite& site);

/// The values that pick a cell out of the written matrix. Axes of the calls around it are left out.
Value::Members writtenValuesOf(const Grid& grid, const GridCell& cell, const Value& matrix);

/// The JSON that a string is, or that it hands to `fromJSON`; null if there is none.
Value jsonIn(const YamlNode& scalar);

/// The texts in the entries of `like` that spell it in another way, each with the same spelling of `text`.
QMap<QString, QString> respellingsFor(const Value& matrix, const QString& axis, const Value& like, const QString& text);

} // namespace signalbox
