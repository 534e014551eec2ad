#pragma once

#include <QBoxLayout>
#include <QIcon>
#include <QWidget>

namespace waypost::ui {

class Label;

// One page of the sidebar: a heading, and below it the answer to one question.
class Panel : public QWidget {
    Q_OBJECT

public:
    // Its title and icon are its windowTitle() and windowIcon(). Its actions() make up its menu.
    Panel(const QString& name, const QString& title, const QIcon& icon);

    // The server has stopped answering, or answers again.
    virtual void setStale(bool /*stale*/) {}

signals:
    void wantsToBeShown();
    // By its object name.
    void otherPanelWanted(const QString& name);

protected:
    void setSubtitle(const QString& text);
    [[nodiscard]] QHBoxLayout* header() const { return m_header; }
    [[nodiscard]] QVBoxLayout* body() const { return m_body; }

private:
    Label* m_subtitle;
    QHBoxLayout* m_header;
    QVBoxLayout* m_body;
};

} // namespace waypost::ui
