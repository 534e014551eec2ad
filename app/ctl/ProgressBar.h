#pragma once

#include "app/ctl/Output.h"

#include <QDeadlineTimer>
#include <QObject>

namespace waypost::ctl {

// Shows how far a long task has got, if standard error is a terminal, and leaves no trace.
class ProgressBar : public QObject {
public:
    explicit ProgressBar(Output& output) : m_output(output) {}
    ~ProgressBar() override { m_output.showForNow({}); }
    Q_DISABLE_COPY_MOVE(ProgressBar)

    // With a total of 0, which means unknown, there is only the text.
    void show(qint64 done, qint64 total, const QString& text);

private:
    Output& m_output;
    QDeadlineTimer m_nextDrawing;
};

} // namespace waypost::ctl
