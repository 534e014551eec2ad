#pragma once

#include "server/transfer/ImportTypes.h"
#include "ui/kit/RowModel.h"

#include <QProgressBar>

namespace waypost::ui {

class Banner;
class Label;
class TableCard;

// How an import or its dry run stands: progress, counts, notes and the refused rows.
class ImportResults : public QWidget {
    Q_OBJECT

public:
    ImportResults();

    void begin(bool isDryRun);
    void addRefusal(const transfer::Refusal& refusal);
    void showProgress(const transfer::ImportReport& report);
    void showEnd(const transfer::ImportReport& report, const Result<void>& outcome);

private:
    [[nodiscard]] QString countsOf(const transfer::ImportReport& report) const;

    Banner* m_summary;
    QProgressBar* m_progress;
    Label* m_notes;
    TableCard* m_refusals;
    QList<Row> m_rows;
    qsizetype m_rowsShown = 0;
    bool m_isDryRun = true;
};

} // namespace waypost::ui
