#pragma once

#include <QActionGroup>
#include <QSettings>

namespace waypost::ui {

// The choice between light, dark and whatever the desktop uses. Applies it, and remembers it.
class Appearance : public QObject {
    Q_OBJECT

public:
    explicit Appearance(QSettings& settings);

    [[nodiscard]] QList<QAction*> choices() const { return m_choices.actions(); }
    // Switches to whichever of light and dark is not showing. Its text names that one.
    [[nodiscard]] QAction* toggle() { return &m_toggle; }

private:
    QAction* addChoice(const QString& name, const QString& text);
    void apply();

    QSettings& m_settings;
    QActionGroup m_choices{nullptr};
    QAction* m_system;
    QAction* m_light;
    QAction* m_dark;
    QAction m_toggle;
};

} // namespace waypost::ui
