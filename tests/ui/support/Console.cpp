#include "tests/ui/support/Console.h"

#include "server/api/LinkTypes.h"
#include "tests/ui/support/Browser.h"
#include "ui/kit/Banner.h"
#include "ui/kit/Pill.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>

namespace waypost::test {

void Console::open(const QStringList& settings, const QString& dataDir) {
    SettingsSources sources{.dataDir = dataDir.isEmpty() ? this->dataDir() : dataDir,
                            .assignments = QStringList{"listen=127.0.0.1:0", "limits.create=off"} + settings};
    sources.environment.insert("WAYPOST_ADMIN_KEY", QString::fromLatin1(adminKey));
    openWindow(sources, {});
}

void Console::connectTo(const QString& url) {
    openWindow({.dataDir = dataDir(), .assignments = {"listen=127.0.0.1:0"}}, QUrl(url));
}

void Console::openWindow(const SettingsSources& sources, const QUrl& remote) {
    m_window.reset();
    m_server = std::make_unique<EmbeddedServer>(sources, [](const QByteArray& /*line*/) {});
    m_window = std::make_unique<ui::MainWindow>(*m_server, m_settings, remote);
    m_window->show();
    if (!QTest::qWaitForWindowExposed(m_window.get(), patienceMs)) qFatal("The window did not appear");
}

bool Console::becomesReady() {
    if (!QTest::qWaitFor([this] { return text("serverState") == "Running"; }, patienceMs)) return false;
    setPort(static_cast<quint16>(QUrl(text("baseUrl")).port()));
    return true;
}

// Xvfb has no window manager to hand out the focus.
QWidget* Console::front() const {
    QWidget* window = QApplication::activeModalWidget();
    if (window == nullptr) window = m_window.get();
    const bool active = QTest::qWaitFor(
        [window] {
            if (QApplication::activeWindow() != window) window->activateWindow();
            return QApplication::activeWindow() == window;
        },
        patienceMs);
    if (!active) qFatal("The window did not get the focus");
    return window;
}

QWidget* Console::shown(const QString& name) const {
    const QWidget* dialog = QApplication::activeModalWidget();
    for (const QWidget* root : {dialog, static_cast<const QWidget*>(m_window.get())}) {
        if (root == nullptr) continue;
        for (QWidget* widget : root->findChildren<QWidget*>(name))
            if (widget->isVisible()) return widget;
    }
    return nullptr;
}

QWidget& Console::waitFor(const QString& name) const {
    if (!QTest::qWaitFor([&] { return shown(name) != nullptr; }, patienceMs))
        qFatal("No \"%s\" is on screen", qUtf8Printable(name));
    return *shown(name);
}

QString Console::text(const QString& name) const {
    const QWidget* widget = shown(name);
    if (const auto* banner = qobject_cast<const ui::Banner*>(widget)) return banner->text();
    if (const auto* pill = qobject_cast<const ui::Pill*>(widget)) return pill->text();
    return widget == nullptr ? QString() : widget->property("text").toString();
}

void Console::click(const QString& name) const {
    QTest::mouseClick(&get(name), Qt::LeftButton);
}

void Console::paste(const QString& name, const QString& text) const {
    get(name).setFocus();
    QGuiApplication::clipboard()->setText(text);
    press(Qt::Key_A, Qt::ControlModifier);
    press(Qt::Key_V, Qt::ControlModifier);
}

void Console::press(int key, Qt::KeyboardModifiers modifiers) const {
    QTest::keyClick(front()->windowHandle(), static_cast<Qt::Key>(key), modifiers);
}

void Console::choose(const QString& name, const QString& entry) const {
    auto& list = get<QComboBox>(name);
    if (!QTest::qWaitFor([&] { return list.findText(entry) >= 0; }, patienceMs))
        qFatal("%s does not offer %s", qUtf8Printable(name), qUtf8Printable(entry));
    list.setCurrentText(entry);
}

void Console::trigger(const QString& name) const {
    m_window->findChild<QAction*>(name)->trigger();
}

QByteArray Console::saveAs(const QString& fileName) const {
    QFile file(m_folder.filePath(fileName));
    paste("fileNameEdit", file.fileName());
    press(Qt::Key_Return);
    return QTest::qWaitFor([&] { return file.open(QIODevice::ReadOnly); }, patienceMs) ? file.readAll()
                                                                                       : QByteArray();
}

QTableView& Console::table(const QString& name) const {
    return *m_window->findChild<QTableView*>(name);
}

QStringList Console::cells(const QString& name, int column) const {
    const QAbstractItemModel& model = *table(name).model();
    QStringList texts;
    for (int row = 0; row < model.rowCount(); ++row) texts << model.index(row, column).data().toString();
    return texts;
}

void Console::clickRow(const QString& name, int row, Qt::KeyboardModifiers modifiers) const {
    auto& view = get<QTableView>(name);
    view.setFocus();
    QTest::mouseClick(view.viewport(), Qt::LeftButton, modifiers,
                      view.visualRect(view.model()->index(row, 0)).center());
}

void addLinks(const Api& server, const QString& prefix, int count) {
    constexpr int batchSize = api::Batch::maxItems;
    for (int first = 0; first < count; first += batchSize) {
        QJsonArray items;
        for (int i = first; i < std::min(count, first + batchSize); ++i) {
            const QString alias = prefix + QString::number(i);
            items << QJsonObject{{"long_url", "https://example.org/" + alias}, {"custom_alias", alias}};
        }
        if (server.call("POST", "/urls/batch", {{"items", items}}).status != 200)
            qFatal("The batch was refused");
    }
}

Reply clickLink(const Api& server, const QByteArray& code) {
    return server.visit(code, {{"User-Agent", Browser::userAgent}});
}

} // namespace waypost::test
