#pragma once

#include "ui/kit/RowView.h"
#include "ui/models/LinkTableModel.h"

namespace waypost::ui {

// The rows of links. What is in view stays in view as links come and go above it.
class LinkTable : public RowView {
    Q_OBJECT

public:
    explicit LinkTable(LinkTableModel& model);

    [[nodiscard]] QList<api::Link> selectedLinks() const;
    [[nodiscard]] int firstVisibleRow() const;
    [[nodiscard]] int lastVisibleRow() const;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void keepPlace(int firstRow, int rowsAdded);

    LinkTableModel& m_model;
};

} // namespace waypost::ui
