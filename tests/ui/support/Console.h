#pragma once

#include "app/desktop/EmbeddedServer.h"
#include "tests/support/Http.h"
#include "tests/ui/support/Patience.h"
#include "ui/shell/MainWindow.h"

#include <QTableView>
#include <QTemporaryDir>

namespace waypost::test {

// The real main window over a real embedded server, with fresh settings and data, and the hands of a user.
class Console : public Api {
public:
    // Opens the window. Settings are KEY=VALUE; without a folder, the data goes into a new one.
    void open(const QStringList& settings = {}, const QString& dataDir = {});
    // Opens the window as `waypost --connect` does.
    void connectTo(const QString& url);
    // Waits until the status bar says that the server runs. From then on, the Api calls reach it.
    [[nodiscard]] bool becomesReady();

    [[nodiscard]] ui::MainWindow& window() const { return *m_window; }
    [[nodiscard]] QString settingsFile() const { return m_settings.fileName(); }
    [[nodiscard]] QString dataDir() const { return m_folder.filePath("data"); }

    // The widget of that name that is on screen, in a dialog if one is open. Null if there is none.
    [[nodiscard]] QWidget* shown(const QString& name) const;
    // The same, but waits for it, and ends the test if it doesn't come.
    template <class Widget = QWidget> Widget& get(const QString& name) const {
        return dynamic_cast<Widget&>(waitFor(name));
    }
    // What a label, field, pill or banner says. Empty if it is not on screen.
    [[nodiscard]] QString text(const QString& name) const;

    void click(const QString& name) const;
    // Replaces a field's text through the clipboard.
    void paste(const QString& name, const QString& text) const;
    // Picks an entry of a drop-down list, once it is there.
    void choose(const QString& name, const QString& entry) const;
    // Picks an entry of the window's menus, by its action's name.
    void trigger(const QString& name) const;
    // Answers the dialog that asks where to save, and returns what is then in that file.
    [[nodiscard]] QByteArray saveAs(const QString& fileName) const;
    // To whatever has the keyboard's focus.
    void press(int key, Qt::KeyboardModifiers modifiers = {}) const;

    // Without a name, these are about the table of links.
    [[nodiscard]] QTableView& table(const QString& name = "linkTable") const;
    // One column, top to bottom.
    [[nodiscard]] QStringList cells(const QString& name, int column) const;
    [[nodiscard]] QStringList cells(int column) const { return cells("linkTable", column); }
    void clickRow(const QString& name, int row, Qt::KeyboardModifiers modifiers = {}) const;
    void clickRow(int row, Qt::KeyboardModifiers modifiers = {}) const {
        clickRow("linkTable", row, modifiers);
    }

private:
    void openWindow(const SettingsSources& sources, const QUrl& remote);
    [[nodiscard]] QWidget& waitFor(const QString& name) const;
    [[nodiscard]] QWidget* front() const;

    QTemporaryDir m_folder;
    QSettings m_settings{m_folder.filePath("console.ini"), QSettings::IniFormat};
    std::unique_ptr<EmbeddedServer> m_server;
    std::unique_ptr<ui::MainWindow> m_window;
};

// Makes links named <prefix>0, <prefix>1 and so on, in that order.
void addLinks(const Api& server, const QString& prefix, int count);
// Visits a link as a person's browser does, so that it counts as a click.
Reply clickLink(const Api& server, const QByteArray& code);

} // namespace waypost::test
