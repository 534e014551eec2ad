#include "ui/panels/transfer/ImportResults.h"

#include "ui/kit/Banner.h"
#include "ui/kit/Format.h"
#include "ui/kit/Painting.h"
#include "ui/kit/RowView.h"
#include "ui/kit/TableCard.h"

#include <QHeaderView>

namespace waypost::ui {
namespace {

constexpr int mostRefusalsListed = 1000;
constexpr int progressSteps = 1000;

class Gauge : public QProgressBar {
protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        paintGauge(painter, rect(), static_cast<double>(value()) / maximum(), Tone::Accent);
    }
};

} // namespace

ImportResults::ImportResults()
    : m_summary(new Banner("importSummary")), m_progress(new Gauge),
      m_notes(new Label({}, TextStyle::Muted, 6)),
      m_refusals(new TableCard("refusals", tr("Refused rows"),
                               {{tr("Line"), 3.5, Qt::AlignRight}, {tr("Code"), 6}, {tr("Cause")}})) {
    m_progress->setObjectName("importProgress");
    m_progress->setAccessibleName(tr("Progress"));
    m_progress->setRange(0, progressSteps);
    m_progress->setFixedHeight(6);
    m_notes->setObjectName("importNotes");
    m_refusals->view()->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + spacing::gap);
    m_refusals->fitRows(4);
    auto* lines = column(this, spacing::near);
    for (QWidget* part : std::initializer_list<QWidget*>{m_summary, m_progress, m_notes, m_refusals})
        lines->addWidget(part);
    hide();
}

void ImportResults::begin(bool isDryRun) {
    m_isDryRun = isDryRun;
    m_rows.clear();
    m_rowsShown = 0;
    m_refusals->hide();
    m_notes->showText({});
    m_progress->setValue(0);
    m_progress->show();
    m_summary->showMessage(Tone::Neutral, tr("Reading the file…"));
    show();
}

void ImportResults::addRefusal(const transfer::Refusal& refusal) {
    if (m_rows.size() == mostRefusalsListed) return;
    m_rows << Row{QString::number(m_rows.size()),
                  {{QString::number(refusal.line)}, {refusal.code}, {refusal.cause}}};
}

QString ImportResults::countsOf(const transfer::ImportReport& report) const {
    return (m_isDryRun ? tr("%1 to import, %2 already here, %3 refused.")
                       : tr("%1 imported, %2 already here, %3 refused."))
        .arg(Format::count(report.created), Format::count(report.existing), Format::count(report.refused));
}

void ImportResults::showProgress(const transfer::ImportReport& report) {
    m_progress->setValue(
        static_cast<int>(report.rowsDone * progressSteps / std::max<qint64>(report.rows, 1)));
    const QString stage = (m_isDryRun ? tr("Checking row %1 of %2:") : tr("Importing row %1 of %2:"))
                              .arg(Format::count(report.rowsDone), Format::count(report.rows));
    m_summary->showMessage(Tone::Neutral, stage + u' ' + countsOf(report));

    QStringList notes;
    for (const transfer::Note& note : report.notes) notes << note.text;
    m_notes->showText(notes.join(u' '));
    if (std::exchange(m_rowsShown, m_rows.size()) != m_rows.size()) m_refusals->setRows(m_rows);
    m_refusals->setNote(report.refused > m_rows.size() ? tr("The first %1").arg(Format::count(m_rows.size()))
                                                       : QString());
    m_refusals->setVisible(!m_rows.isEmpty());
}

void ImportResults::showEnd(const transfer::ImportReport& report, const Result<void>& outcome) {
    showProgress(report);
    m_progress->hide();
    if (!outcome) {
        m_summary->showMessage(outcome.error().code == "cancelled" ? Tone::Warning : Tone::Bad,
                               outcome.error().detail +
                                   (report.rowsDone > 0 ? u' ' + countsOf(report) : QString()));
    } else if (m_isDryRun) {
        m_summary->showMessage(report.refused > 0 ? Tone::Warning : Tone::Accent,
                               tr("Preview of a %1 file: %2").arg(report.format, countsOf(report)));
    } else {
        m_summary->showMessage(report.refused > 0 ? Tone::Warning : Tone::Good, countsOf(report));
    }
}

} // namespace waypost::ui
