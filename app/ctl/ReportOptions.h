#pragma once

#include "app/ctl/Session.h"
#include "app/ctl/Syntax.h"

namespace waypost::ctl {

// Warns if the figures are not the whole fleet's when they should be, or are old.
void noteScope(Output& output, const api::Scope& scope);

// What every report takes: whose figures it holds, and how far back they go.
struct ReportOptions {
    std::optional<QString> node;
    std::optional<QString> span;

    void declare(const Syntax& syntax) {
        syntax.option("--node", "ID", node, "One node's figures, in place of the whole fleet's");
        syntax.option("--span", "TIME", span, "How far back to look, up to 1h [5m]");
    }

    [[nodiscard]] QString spanText() const { return span.value_or(QString("5m")); }
    [[nodiscard]] Result<api::ReportQuery> query() const;

    // Asks for a report, and prints it as JSON or by `print(output, report, *this)`.
    template <class Report, class Printer>
    Result<Report> show(Session& session,
                        void (Client::*method)(const api::ReportQuery&, QObject*, Client::Done<Report>),
                        const Printer& print) const {
        WAYPOST_TRY(const api::ReportQuery asked, query());
        WAYPOST_TRY(Report report, session.call<Report>(method, asked));
        Output& output = session.output();
        noteScope(output, report.scope);
        output.result(report, [&] { print(output, report, *this); });
        return report;
    }
};

} // namespace waypost::ctl
