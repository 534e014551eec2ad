#include "ui/panels/replication/BackupCard.h"

#include "ui/kit/Format.h"
#include "ui/kit/Icons.h"
#include "ui/kit/Label.h"

#include <QAction>

namespace waypost::ui {

BackupCard::BackupCard(Client& client)
    : m_client(client), m_backUp(addAction(icon("archive"), tr("&Back up now"), this, &BackupCard::backUp)),
      m_age(new Label({}, TextStyle::Strong)), m_facts(new Label({}, TextStyle::Caption)) {
    m_backUp->setObjectName("backUp");
    m_age->setObjectName("backupAge");
    m_facts->setObjectName("backupFacts");
    auto* words = column(nullptr, 2);
    words->addWidget(m_age);
    words->addWidget(m_facts);
    auto* line = row(nullptr, spacing::near);
    line->addLayout(words, 1);
    line->addWidget(buttonFor(m_backUp, "small"));
    body()->setContentsMargins(spacing::gap - 2, spacing::gap - 2, spacing::near + 2, spacing::gap - 2);
    body()->addLayout(line);
    setStatus({});
}

void BackupCard::setStatus(const std::optional<api::BackupStatus>& status) {
    setHidden(!status);
    m_backUp->setVisible(status.has_value());
    if (!status) return;

    QStringList facts;
    if (const auto& last = status->last) {
        const Duration age = toTime(QDateTime::currentDateTimeUtc()) - last->createdAt;
        m_age->setText(tr("Last backup %1 ago").arg(Format::span(std::max(age, Duration(0)))));
        facts << Format::dateAndTime(last->createdAt) << Format::bytes(static_cast<double>(last->bytes));
    } else {
        m_age->setText(tr("No backup yet"));
    }
    facts << (status->nextAt ? tr("Next: %1").arg(Format::dateAndTime(*status->nextAt))
                             : tr("None is scheduled"));
    m_facts->setText(facts.join("  ·  "));
}

void BackupCard::backUp() {
    m_backUp->setEnabled(false);
    m_backUp->setIconText(tr("Backing up…"));
    m_client.backUp(this, [this](const Result<api::Backup>& backup) {
        m_backUp->setEnabled(true);
        m_backUp->setIconText({});
        emit finished(backup ? Tone::Good : Tone::Bad,
                      backup ? tr("Backed up to backups/%1 in the data folder.").arg(backup->name)
                             : backup.error().detail);
    });
}

} // namespace waypost::ui
