#include "ui/panels/transfer/ColumnGrid.h"

#include "ui/kit/DropDown.h"
#include "ui/kit/Label.h"
#include "ui/kit/Theme.h"

#include <QGridLayout>
#include <QWheelEvent>

namespace waypost::ui {

using transfer::Field;

namespace {

// The wheel scrolls the grid, and must not change a choice on its way past.
class FieldBox : public ChoiceBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

} // namespace

ColumnGrid::ColumnGrid() {
    setObjectName("columns");
    setAccessibleName(tr("Columns"));

    setFocusPolicy(Qt::NoFocus);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    hide();
}

QString ColumnGrid::labelOf(Field field) {
    switch (field) {
    case Field::Ignored: return tr("Leave out");
    case Field::Code: return tr("Code");
    case Field::ShortUrl: return tr("Short URL");
    case Field::CustomUrl: return tr("Further short URLs");
    case Field::Domain: return tr("Domain");
    case Field::LongUrl: return tr("Destination");
    case Field::Title: return tr("Title");
    case Field::Tags: return tr("Tags");
    case Field::Clicks: return tr("Clicks");
    case Field::CreatedAt: return tr("Created");
    case Field::ExpiresAt: return tr("Expires");
    case Field::Status: return tr("Status");
    case Field::RevokedAt: return tr("Revoked at");
    case Field::Banned: return tr("Banned");
    case Field::Erased: return tr("Erased");
    case Field::Alias: return tr("Any letter case");
    case Field::RedirectStatus: return tr("Redirect status");
    case Field::Strict: return tr("Strict");
    case Field::ForwardQuery: return tr("Forwards the query");
    case Field::MaxClicks: return tr("Most clicks");
    case Field::HasPassword: return tr("Has a password");
    case Field::PasswordHash: return tr("Password hash");
    case Field::Owner: return tr("Owner");
    case Field::Active: return tr("Active");
    case Field::StartsAt: return tr("Starts");
    }
    return {};
}

void ColumnGrid::setColumns(const std::vector<transfer::Column>& columns) {
    constexpr int across = 4;
    constexpr int mostRowsInView = 2;
    constexpr int mostColumns = 200;
    setVisible(!columns.empty());
    // After a choice they are as shown, and new boxes would lose the focus.
    if (!m_choices.isEmpty() && std::ssize(columns) == m_boxes.size()) return;

    m_boxes.clear();
    auto* content = new QWidget;
    auto* grid = new QGridLayout(content);
    grid->setContentsMargins({});
    grid->setSpacing(spacing::gap);
    for (int i = 0; i < across; ++i) grid->setColumnStretch(i, 1);
    for (int i = 0; i < std::ssize(columns) && i < mostColumns; ++i)
        grid->addWidget(tileFor(columns[i]), i / across, i % across);
    setLook(content, "clear");
    setWidget(content);
    content->show();

    // Part of the next row shows that there are more.
    const int rows = grid->rowCount();
    const int whole = content->sizeHint().height();
    setFixedHeight(rows > mostRowsInView ? qRound((mostRowsInView + 0.4) * whole / rows) : whole);
    if (!columns.empty()) emit filled();
}

QWidget* ColumnGrid::tileFor(const transfer::Column& column) {
    auto* box = new FieldBox;
    m_boxes << box;
    const QString heading = column.heading.isEmpty() ? tr("Column %1").arg(m_boxes.size()) : column.heading;
    box->setObjectName(QString("column%1").arg(m_boxes.size()));
    box->setAccessibleName(heading);
    for (const QString& name : namesOf(Field{})) box->addItem(labelOf(*fromName<Field>(name)));
    box->setCurrentIndex(static_cast<int>(column.field));
    connect(box, &QComboBox::currentIndexChanged, this, [this, box] { choose(*box); });

    auto* tile = new QWidget;
    tile->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* lines = ui::column(tile, spacing::tight);
    lines->addWidget(new Label(heading, TextStyle::Strong));
    lines->addWidget(box);
    lines->addWidget(new Label(column.example.simplified(), TextStyle::Caption));
    return tile;
}

void ColumnGrid::choose(const QComboBox& chosen) {
    for (qsizetype i = 0; i < m_boxes.size(); ++i) {
        QComboBox* box = m_boxes[i];
        const QSignalBlocker quiet(box);
        if (box != &chosen && box->currentIndex() == chosen.currentIndex())
            box->setCurrentIndex(static_cast<int>(Field::Ignored));
        m_choices.insert(QString::number(i + 1), static_cast<Field>(box->currentIndex()));
    }
    emit changed();
}

} // namespace waypost::ui
