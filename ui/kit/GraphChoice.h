#pragma once

#include "ui/kit/Card.h"
#include "ui/kit/DropDown.h"
#include "ui/kit/Graph.h"

#include <QStackedWidget>

namespace waypost::ui {

// Several graphs in the room of one. Its title is a list to choose from.
class GraphChoice : public Card {
public:
    GraphChoice(const QString& name, std::initializer_list<Graph*> graphs) {
        auto* stack = new QStackedWidget;

        auto* titles = new ChoiceBox;
        titles->setObjectName(name);
        titles->setFont(fontOf(TextStyle::Strong));
        titles->setFocusPolicy(Qt::TabFocus);
        setLook(titles, "title");
        for (Graph* graph : graphs) {
            graph->hideTitle();
            stack->addWidget(graph);
            titles->addItem(graph->accessibleName());
        }
        titles->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        auto* overlay = new QGridLayout;
        overlay->addWidget(stack, 0, 0);
        overlay->addWidget(titles, 0, 0, Qt::AlignTop | Qt::AlignLeft);
        body()->addLayout(overlay);
        connect(titles, &QComboBox::currentIndexChanged, stack, &QStackedWidget::setCurrentIndex);
    }
};

} // namespace waypost::ui
