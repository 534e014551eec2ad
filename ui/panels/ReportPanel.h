#pragma once

#include "server/client/Client.h"
#include "ui/kit/Notices.h"
#include "ui/kit/Poller.h"
#include "ui/panels/Panel.h"

namespace waypost::ui {

class ScopeChoice;
class SpanChoice;
class Toast;

// A panel that shows one of the server's reports, live, for a span of time and for the fleet or one node.
// Every Graph among its figures gets the report's series.
class ReportPanel : public Panel {
    Q_OBJECT

public:
    void setStale(bool stale) override;

protected:
    ReportPanel(const QString& name, const QString& title, const QIcon& icon);

    // Call once. `show` displays a report, and returns what is wrong according to it.
    // `request` is a method of Client that takes an api::ReportQuery, or can be called like one.
    template <class Self, class Report, class Request>
    void follow(Client& client, Request request, QList<Notice> (Self::*show)(const Report&)) {
        m_ask = [this, &client, request, show](Poller::Ticket ticket) {
            std::invoke(request, client, query(), this, [this, show, ticket](const Result<Report>& report) {
                if (!m_poller.accept(ticket)) return;
                if (report)
                    showFrame(report->scope, report->series, (static_cast<Self*>(this)->*show)(*report));
                else
                    showFailure(report.error());
            });
        };
    }

    // The callback for an action: says `done` and how far it has got, or why it failed, and refreshes.
    [[nodiscard]] Client::Done<api::Confirmation> announcing(const QString& done);
    void announce(Tone tone, const QString& text);
    void refresh() { m_poller.pollNow(); }

    [[nodiscard]] QVBoxLayout* figures() const { return m_figuresLayout; }

private:
    [[nodiscard]] api::ReportQuery query() const;
    void showFrame(const api::Scope& scope, const api::Series& series, QList<Notice> notices);
    void showFailure(const Error& error);

    ScopeChoice* m_scope;
    SpanChoice* m_span;
    Notices* m_notices;
    QWidget* m_figures;
    QVBoxLayout* m_figuresLayout;
    Toast* m_toast;
    std::function<void(Poller::Ticket)> m_ask;
    Poller m_poller;
};

} // namespace waypost::ui
