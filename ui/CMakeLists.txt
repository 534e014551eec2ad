find_package(Qt6 REQUIRED COMPONENTS DBus)

add_library(waypost_ui STATIC
    kit/Axis.cpp
    kit/Banner.cpp
    kit/BarList.cpp
    kit/Dialog.cpp
    kit/EmptyState.cpp
    kit/Form.cpp
    kit/FormDialog.cpp
    kit/Format.cpp
    kit/Graph.cpp
    kit/Icons.cpp
    kit/Label.cpp
    kit/Look.cpp
    kit/MomentEdit.cpp
    kit/Pill.cpp
    kit/Poller.cpp
    kit/Refusal.cpp
    kit/RowModel.cpp
    kit/RowView.cpp
    kit/SaveDialog.cpp
    kit/ScopeChoice.cpp
    kit/Segments.cpp
    kit/SpanChoice.cpp
    kit/TableCard.cpp
    kit/Theme.cpp
    kit/Toast.cpp
    models/AuditText.cpp
    models/LimiterText.cpp
    models/LinkTableModel.cpp
    models/LinkText.cpp
    models/OutboxText.cpp
    models/ReplicationText.cpp
    models/StatsText.cpp
    models/TeamText.cpp
    models/TopLinksModel.cpp
    panels/Panel.cpp
    panels/ReportPanel.cpp
    panels/analytics/Analytics.cpp
    panels/analytics/Ranking.cpp
    panels/audit/AuditDetails.cpp
    panels/audit/AuditPanel.cpp
    panels/cache/CachePanel.cpp
    panels/cache/TierCard.cpp
    panels/cache/TraceCard.cpp
    panels/limiter/LimiterPanel.cpp
    panels/limiter/PolicyCard.cpp
    panels/limiter/RuleDialog.cpp
    panels/links/BulkChange.cpp
    panels/links/Catalog.cpp
    panels/links/CreateBox.cpp
    panels/links/EditDialog.cpp
    panels/links/ExpiryEdit.cpp
    panels/links/HistoryList.cpp
    panels/links/LinkActions.cpp
    panels/links/LinkBrowser.cpp
    panels/links/LinkDetails.cpp
    panels/links/LinkOptions.cpp
    panels/links/LinkTable.cpp
    panels/links/LinksPanel.cpp
    panels/links/QrDialog.cpp
    panels/links/TagDialog.cpp
    panels/outbox/ChannelTable.cpp
    panels/outbox/DeliveryDetails.cpp
    panels/outbox/DeliveryTable.cpp
    panels/outbox/OutboxPanel.cpp
    panels/outbox/WebhookDialog.cpp
    panels/overview/OverviewPanel.cpp
    panels/overview/TopLinks.cpp
    panels/replication/BackupCard.cpp
    panels/replication/ReplicationPanel.cpp
    panels/replication/Topology.cpp
    panels/site/BlockedHostsDialog.cpp
    panels/site/DomainsDialog.cpp
    panels/team/AccountDialog.cpp
    panels/team/KeyTable.cpp
    panels/team/TeamPanel.cpp
    remote/Keychain.cpp
    remote/SavedConnections.cpp
    remote/ServerMenu.cpp
    remote/SignIn.cpp
    shell/AlertNotifier.cpp
    shell/Appearance.cpp
    shell/MainWindow.cpp
    shell/RoleLimits.cpp
    shell/ServerHost.h
    shell/ServerWatch.cpp
    shell/Sidebar.cpp
    shell/StatusBar.cpp
    shell/Workspace.cpp)
set_target_properties(waypost_ui PROPERTIES AUTOMOC ON)
target_link_libraries(waypost_ui PUBLIC waypost_client Qt6::Widgets PRIVATE Qt6::Svg Qt6::DBus Qt6Keychain::Qt6Keychain)
add_subdirectory(panels/transfer)
waypost_precompile(waypost_ui
    <QAction> <QApplication> <QBoxLayout> <QDialog> <QKeyEvent> <QLabel> <QLineEdit> <QNetworkAccessManager>
    <QPainter> <QPushButton> <QStyledItemDelegate> <QTimer>)

find_path(BOOTSTRAP_ICONS_DIR speedometer2.svg PATHS /usr/share/bootstrap-icons/svg REQUIRED
    DOC "The SVG files of Bootstrap Icons 1.10 or later")
set(icons
    archive arrow-counterclockwise arrow-repeat bar-chart box-arrow-up-right check-circle-fill check-lg
    chevron-down chevron-left chevron-right clipboard cursor database diagram-3 download
    exclamation-octagon-fill exclamation-triangle-fill eye files globe2 hdd-rack hourglass-split inbox
    info-circle-fill journal-text key layers lightning-charge link-45deg lock-fill moon-stars pause-circle pencil
    people play-circle plus-lg qr-code question-lg search send shield-check shield-slash signpost-split
    slash-circle sliders speedometer2 stoplights sun tag three-dots trash3 upload)
list(TRANSFORM icons REPLACE ".+" "${BOOTSTRAP_ICONS_DIR}/\\0.svg")
qt_add_resources(waypost_ui bootstrap_icons PREFIX /icons BASE "${BOOTSTRAP_ICONS_DIR}" FILES ${icons})
qt_add_resources(waypost_ui own_icons PREFIX /icons BASE ../resources/icons FILES ../resources/icons/waypost.svg)
qt_add_resources(waypost_ui theme PREFIX / FILES kit/Theme.qss)
