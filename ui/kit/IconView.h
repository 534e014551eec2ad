#pragma once

#include <QIcon>
#include <QPainter>
#include <QWidget>

namespace waypost::ui {

// Shows an icon. A QLabel would keep a pixmap, and with it the colours of the theme before.
class IconView : public QWidget {
public:
    explicit IconView(int side, QIcon icon = {}) : m_icon(std::move(icon)) { setFixedSize(side, side); }

    void setIcon(const QIcon& icon) {
        m_icon = icon;
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        m_icon.paint(&painter, rect());
    }

private:
    QIcon m_icon;
};

} // namespace waypost::ui
