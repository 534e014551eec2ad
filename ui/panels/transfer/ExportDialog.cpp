#include "ui/panels/transfer/ExportDialog.h"

#include "ui/kit/Banner.h"
#include "ui/kit/DropDown.h"
#include "ui/kit/Format.h"
#include "ui/panels/transfer/FileField.h"

#include <QStandardPaths>

namespace waypost::ui {
namespace {

using transfer::ExportFormat;

bool filters(const api::LinkQuery& query) {
    return query.status || query.owner || !(query.text + query.tag + query.domain + query.host).isEmpty();
}

} // namespace

ExportDialog::ExportDialog(Client& client, const api::LinkQuery& query, QWidget* parent)
    : Dialog("exportDialog", tr("Export links"), parent), m_client(client), m_query(query),
      m_choices(new QWidget), m_file(new FileField(m_form, QFileDialog::AcceptSave)), m_scope(new ChoiceBox),
      m_format(new ChoiceBox), m_summary(new Banner("exportSummary")),
      m_close(findChild<QPushButton*>("cancel")), m_export(addButton("export", tr("Export"), "primary")) {
    if (filters(query)) m_scope->addItem(tr("Those that the filters show"), true);
    m_scope->addItem(tr("All links"), false);
    m_format->addItems({tr("CSV"), tr("JSON Lines")});
    const QDir documents(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation));
    m_file->setPath((documents.exists() ? documents : QDir::home())
                        .filePath("links-" + QDate::currentDate().toString(Qt::ISODate) + ".csv"));

    auto* what = row(nullptr, spacing::gap);
    what->addWidget(m_form.addField("scope", tr("Links"), m_scope), 1);
    what->addWidget(m_form.addField("format", tr("Format"), m_format), 1);
    auto* lines = column(m_choices, spacing::gap);
    lines->addLayout(what);
    lines->addWidget(m_file);
    body()->addWidget(m_choices);
    body()->addWidget(m_summary);
    m_export->setDefault(true);
    m_file->setFocus();

    connect(m_format, &QComboBox::currentIndexChanged, this, &ExportDialog::followFormat);
    connect(m_file, &FileField::changed, this, [this] {
        const QSignalBlocker quiet(m_format);
        if (const QString path = m_file->path(); !QFileInfo(path).suffix().isEmpty())
            m_format->setCurrentIndex(static_cast<int>(transfer::formatOfPath(path)));
    });
    connect(m_export, &QPushButton::clicked, this, &ExportDialog::askToStart);
}

void ExportDialog::followFormat() {
    const QFileInfo file(m_file->path());
    if (file.fileName().isEmpty()) return;
    const auto format = static_cast<ExportFormat>(m_format->currentIndex());
    m_file->setPath(file.dir().filePath(file.completeBaseName() + u'.' + nameOf(format)));
}

void ExportDialog::askToStart() {
    const QFileInfo file(m_file->path());
    if (m_file->path().isEmpty()) {
        m_form.showError({.detail = tr("Name a file to write."), .field = "path"});
    } else if (file.isFile()) {
        connect(confirm(this, tr("Replace %1?").arg(file.fileName()),
                        tr("What the file holds now will be lost."), tr("Replace")),
                &QDialog::accepted, this, &ExportDialog::start);
    } else {
        start();
    }
}

void ExportDialog::start() {
    m_choices->setEnabled(false);
    m_export->setEnabled(false);
    m_close->setText(tr("Cancel"));
    m_job = std::make_unique<transfer::ExportJob>(
        m_client, transfer::ExportOptions{m_file->path(), static_cast<ExportFormat>(m_format->currentIndex()),
                                          m_scope->currentData().toBool() ? m_query : api::LinkQuery()});
    const auto showProgress = [this] {
        m_summary->showMessage(Tone::Neutral,
                               tr("Exporting: %1 so far…").arg(Format::count(m_job->report().links)));
    };
    showProgress();
    connect(m_job.get(), &transfer::ExportJob::progressed, this, showProgress);
    connect(m_job.get(), &transfer::ExportJob::finished, this, &ExportDialog::showEnd);
}

void ExportDialog::showEnd(const Result<void>& outcome) {
    m_choices->setEnabled(true);
    m_export->setEnabled(true);
    if (!outcome) {
        m_summary->showMessage(Tone::Bad, outcome.error().detail);
        return;
    }
    const transfer::ExportReport& report = m_job->report();
    QString text = tr("%1 exported to %2.").arg(Format::count(report.links), m_file->path());
    if (report.incomplete > 0)
        text +=
            u' ' + tr("Only an admin's export holds the passwords and destinations of all protected links "
                      "(%1 incomplete).")
                       .arg(Format::count(report.incomplete));
    m_summary->showMessage(report.incomplete > 0 ? Tone::Warning : Tone::Good, text);
    m_close->setText(tr("Close"));
    m_close->setFocus();
}

} // namespace waypost::ui
