#pragma once

#include "server/api/LimiterTypes.h"
#include "ui/kit/RowModel.h"

#include <QCoreApplication>

namespace waypost::ui {

// The console's words for limits, and for those whom they hold back.
class LimiterText {
    Q_DECLARE_TR_FUNCTIONS(LimiterText)

public:
    static QString policy(api::Policy policy);
    static QString limit(const api::PolicyReport& policy);
    static QString summary(const api::LimiterReport& report);
    // What the limiter does without Redis.
    static QString fallback(const api::LimiterReport& report);

    static QList<Column> bucketColumns();
    static Row row(const api::Bucket& bucket);
    // The bucket that a row's key stands for.
    static api::ResetBucket bucketOf(const QString& rowKey);

    static QList<Column> ruleColumns();
    static Row row(const api::CallerRule& rule);
};

} // namespace waypost::ui
