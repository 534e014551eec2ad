#include "ui/panels/transfer/ImportDialog.h"

#include "ui/kit/DropDown.h"
#include "ui/kit/Theme.h"
#include "ui/panels/transfer/ColumnGrid.h"
#include "ui/panels/transfer/FileField.h"
#include "ui/panels/transfer/ImportResults.h"

#include <QScreen>

namespace waypost::ui {

ImportDialog::ImportDialog(Client& client, QWidget* parent)
    : Dialog("importDialog", tr("Import links"), parent), m_client(client), m_choices(new QWidget),
      m_file(new FileField(m_form, QFileDialog::AcceptOpen)), m_dateOrder(new ChoiceBox),
      m_timeZone(new QLineEdit), m_encoding(new QLineEdit), m_columns(new ColumnGrid),
      m_results(new ImportResults), m_close(findChild<QPushButton*>("cancel")),
      m_import(addButton("import", tr("Import"), "primary")) {
    auto* hint = new Label(tr("From Shlink, Kutt, YOURLS, Dub, Bitly, Rebrandly, Short.io, Waypost or a "
                              "spreadsheet. No existing link is changed."),
                           TextStyle::Muted, 2);
    body()->addWidget(hint);
    addChoices();
    body()->addWidget(m_results);
    m_import->setDefault(true);
    m_import->setEnabled(false);
    m_file->setFocus();

    m_typingPause.setSingleShot(true);
    m_typingPause.setInterval(std::chrono::milliseconds(250));
    connect(&m_typingPause, &QTimer::timeout, this, [this] { start(true); });
    connect(m_import, &QPushButton::clicked, this, [this] { start(false); });
    connect(m_columns, &ColumnGrid::filled, hint, &QWidget::hide); // the preview needs the room
    connect(m_file, &FileField::changed, m_columns, &ColumnGrid::forgetChoices);
    connect(m_file, &FileField::changed, this, &ImportDialog::previewSoon);
    connect(m_columns, &ColumnGrid::changed, this, &ImportDialog::previewSoon);
    connect(m_dateOrder, &QComboBox::currentIndexChanged, this, &ImportDialog::previewSoon);
    connect(m_timeZone, &QLineEdit::textChanged, this, &ImportDialog::previewSoon);
    connect(m_encoding, &QLineEdit::textChanged, this, &ImportDialog::previewSoon);
}

void ImportDialog::addChoices() {
    m_dateOrder->addItems({tr("As the file shows"), tr("Day first (31/01)"), tr("Month first (01/31)")});
    m_timeZone->setPlaceholderText(tr("UTC"));
    m_encoding->setPlaceholderText(tr("UTF-8"));
    auto* reading = row(nullptr, spacing::gap);
    reading->addWidget(m_form.addField(transfer::option::dateOrder, tr("Order in dates"), m_dateOrder), 1);
    reading->addWidget(m_form.addTextField(transfer::option::timeZone, tr("Time zone"), m_timeZone), 1);
    reading->addWidget(m_form.addTextField(transfer::option::encoding, tr("Encoding"), m_encoding), 1);

    m_choices->setMinimumWidth(fontMetrics().height() * 52);
    auto* lines = column(m_choices, spacing::gap);
    lines->addWidget(m_file);
    lines->addLayout(reading);
    lines->addWidget(m_columns);
    body()->addWidget(m_choices);
}

// The preview makes the dialog grow downwards, which would push its buttons off a small screen.
void ImportDialog::resizeEvent(QResizeEvent* event) {
    Dialog::resizeEvent(event);
    const QRect room = screen()->availableGeometry();
    const int excess = frameGeometry().bottom() - room.bottom();
    if (isVisible() && excess > 0) move(x(), std::max(room.top(), y() - excess));
}

void ImportDialog::reject() {
    if (m_isImporting)
        m_job->cancel();
    else
        Dialog::reject();
}

transfer::ImportOptions ImportDialog::options(bool isDryRun) const {
    const int order = m_dateOrder->currentIndex();
    return {.path = m_file->path(),
            .dryRun = isDryRun,
            .dateOrder =
                order == 0 ? std::nullopt : std::optional(static_cast<transfer::DateOrder>(order - 1)),
            .encoding = m_encoding->text().trimmed(),
            .timeZone = m_timeZone->text().trimmed(),
            .columns = m_columns->choices()};
}

void ImportDialog::previewSoon() {
    m_job.reset();
    m_import->setEnabled(false);
    m_typingPause.start();
}

void ImportDialog::start(bool isDryRun) {
    if (m_file->path().isEmpty()) {
        m_columns->setColumns({});
        m_results->hide();
        return;
    }
    m_isImporting = !isDryRun;
    m_import->setEnabled(false);
    m_choices->setEnabled(isDryRun);
    m_close->setText(isDryRun ? tr("Cancel") : tr("Stop"));
    m_results->begin(isDryRun);

    m_job = std::make_unique<transfer::ImportJob>(m_client, options(isDryRun));
    connect(m_job.get(), &transfer::ImportJob::refused, m_results, &ImportResults::addRefusal);
    connect(m_job.get(), &transfer::ImportJob::progressed, this, &ImportDialog::showProgress);
    connect(m_job.get(), &transfer::ImportJob::finished, this, &ImportDialog::showEnd);
}

void ImportDialog::showProgress() {
    const transfer::ImportReport& report = m_job->report();
    m_results->showProgress(report);
    if (m_isImporting || report.rowsDone > 0) return;
    // The file is known to be readable, so nobody has to wait for the end of a long preview.
    m_columns->setColumns(report.columns);
    m_import->setEnabled(true);
}

void ImportDialog::showEnd(const Result<void>& outcome) {
    const transfer::ImportReport& report = m_job->report();
    m_results->showEnd(report, outcome);
    if (!std::exchange(m_isImporting, false)) {
        if (!outcome && report.rowsDone == 0) m_columns->setColumns(report.columns);
        m_import->setEnabled(outcome && report.created > 0);
        return;
    }
    m_choices->setEnabled(true);
    m_import->setEnabled(!outcome);
    m_close->setText(tr("Close"));
    m_close->setFocus();
    emit imported();
}

} // namespace waypost::ui
