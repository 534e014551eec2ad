#include "ui/panels/audit/AuditDetails.h"

#include "ui/kit/EmptyState.h"
#include "ui/kit/Format.h"
#include "ui/kit/Icons.h"
#include "ui/kit/Label.h"
#include "ui/models/AuditText.h"

#include <QGridLayout>

namespace waypost::ui {
namespace {

QLayout* beforeAndAfter(const QString& field, const api::FieldChange& change) {
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(spacing::gap);
    grid->setVerticalSpacing(3);
    grid->setColumnStretch(1, 1);
    grid->addWidget(new Label(AuditText::field(field), TextStyle::Strong), 0, 0, 1, 2);
    const auto addLine = [&](const QString& name, const QString& caption, const QJsonValue& value) {
        auto* text = new Label(AuditText::value(field, value),
                               value.isNull() ? TextStyle::Muted : TextStyle::Body, 40);
        text->setObjectName(field + name);
        const int line = grid->rowCount();
        grid->addWidget(new Label(caption, TextStyle::Muted, 2), line, 0, Qt::AlignTop);
        grid->addWidget(text, line, 1);
    };
    addLine("Before", AuditDetails::tr("Before"), change.from);
    addLine("After", AuditDetails::tr("After"), change.to);
    return grid;
}

} // namespace

AuditDetails::AuditDetails() : Card({}, 0) {
    showNone();
}

void AuditDetails::showNone() {
    auto* empty = new EmptyState("noEntry");
    empty->explain(icon("cursor"), tr("No entry selected"),
                   tr("Select one to see each field before and after."));
    replaceContent(empty);
}

void AuditDetails::showEntry(const api::AuditEntry& entry) {
    auto* heading = column(nullptr, 2);
    heading->addWidget(new Label(AuditText::action(entry.action), TextStyle::Heading));
    heading->addWidget(new Label(AuditText::target(entry), TextStyle::Body, 3));
    heading->addWidget(
        new Label(tr("By %1 on %2").arg(entry.actor, Format::dateAndTime(entry.at)), TextStyle::Caption, 3));

    auto* content = new QWidget;
    auto* lines = column(content, spacing::gap - 2, spacing::card);
    lines->addLayout(heading);
    lines->addWidget(frame("rule"));
    for (const auto& [field, change] : entry.changes.asKeyValueRange())
        lines->addLayout(beforeAndAfter(field, change));
    if (entry.changes.isEmpty())
        lines->addWidget(new Label(tr("No fields are recorded for this."), TextStyle::Muted, 2));
    lines->addStretch();
    replaceContent(scrolling(content));
}

void AuditDetails::replaceContent(QWidget* content) {
    if (body()->count() > 0) delete body()->itemAt(0)->widget();
    body()->addWidget(content);
}

} // namespace waypost::ui
