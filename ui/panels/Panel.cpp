#include "ui/panels/Panel.h"

#include "ui/kit/Label.h"
#include "ui/kit/Theme.h"

namespace waypost::ui {

Panel::Panel(const QString& name, const QString& title, const QIcon& icon)
    : m_subtitle(new Label({}, TextStyle::Muted)), m_header(row(nullptr, spacing::gap)),
      m_body(column(this, spacing::gap)) {
    setObjectName(name);
    setWindowTitle(title);
    setWindowIcon(icon);

    m_subtitle->setObjectName("subtitle");
    auto* heading = column(nullptr, 2);
    heading->addWidget(new Label(title, TextStyle::Title));
    heading->addWidget(m_subtitle);
    m_header->addLayout(heading, 1);
    m_body->setContentsMargins(spacing::page, spacing::card, spacing::page, spacing::card);
    m_body->addLayout(m_header);
}

void Panel::setSubtitle(const QString& text) {
    m_subtitle->setText(text);
}

} // namespace waypost::ui
