#include "ui/shell/Appearance.h"

#include "ui/kit/Icons.h"

#include <QGuiApplication>
#include <QStyleHints>

namespace waypost::ui {

Appearance::Appearance(QSettings& settings)
    : m_settings(settings), m_system(addChoice("system", tr("Follow the &system"))),
      m_light(addChoice("light", tr("&Light"))), m_dark(addChoice("dark", tr("&Dark"))) {
    if (m_choices.checkedAction() == nullptr) m_system->setChecked(true);
    m_toggle.setShortcut(tr("Ctrl+Shift+L"));
    connect(&m_toggle, &QAction::triggered, this,
            [this] { (currentScheme() == ColorScheme::Dark ? m_light : m_dark)->trigger(); });
    connect(&m_choices, &QActionGroup::triggered, this, [this](const QAction* choice) {
        m_settings.setValue("theme", choice->objectName());
        apply();
    });
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    connect(QGuiApplication::styleHints(), &QStyleHints::colorSchemeChanged, this, &Appearance::apply);
#endif
    apply();
}

QAction* Appearance::addChoice(const QString& name, const QString& text) {
    QAction* choice = m_choices.addAction(text);
    choice->setObjectName(name);
    choice->setCheckable(true);
    choice->setChecked(m_settings.value("theme").toString() == name);
    return choice;
}

void Appearance::apply() {
    if (m_system->isChecked())
        applyTheme(std::nullopt);
    else
        applyTheme(m_dark->isChecked() ? ColorScheme::Dark : ColorScheme::Light);
    const bool dark = currentScheme() == ColorScheme::Dark;
    m_toggle.setText(dark ? tr("Switch to light") : tr("Switch to dark"));
    m_toggle.setIcon(icon(dark ? QString("sun") : QString("moon-stars")));
}

} // namespace waypost::ui
