#include "app/ctl/ProgressBar.h"

#include "app/ctl/Cells.h"

namespace waypost::ctl {

void ProgressBar::show(qint64 done, qint64 total, const QString& text) {
    constexpr int width = 24;
    if (!m_nextDrawing.hasExpired() && (total == 0 || done < total)) return;
    m_nextDrawing.setRemainingTime(std::chrono::milliseconds(100));
    m_output.showForNow(total == 0 ? text
                                   : u'[' + barCell(done, total, width).leftJustified(width) +
                                         QString("] %1%  ").arg(done * 100 / total, 3) + text);
}

} // namespace waypost::ctl
