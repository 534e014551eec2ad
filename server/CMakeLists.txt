find_package(OpenSSL 3 REQUIRED)

# What both ends of the API share.
add_library(waypost_core STATIC
    api/AuditTypes.cpp
    api/Json.cpp
    api/JsonText.cpp
    api/LinkTypes.cpp
    api/LocalAccess.cpp
    api/Paging.cpp
    api/Problem.cpp
    api/StatsTypes.cpp
    base/Address.cpp
    base/BackendUrls.cpp
    base/Clock.cpp
    base/Csv.cpp
    base/Endpoint.cpp
    base/Health.cpp
    base/Logger.cpp
    base/MailSettings.cpp
    base/Metrics.cpp
    base/MetricsHistory.cpp
    base/Secrets.cpp
    base/Settings.cpp
    base/SettingsSources.cpp
    base/Ticker.cpp
    base/Time.cpp
    base/Units.cpp
    base/WorkerPool.cpp
    base/Zones.cpp
    domain/Campaign.cpp
    domain/Code.cpp
    domain/Destination.cpp
    domain/Host.cpp
    domain/Link.cpp
    domain/Permutation.cpp
    domain/Tally.cpp)
target_link_libraries(waypost_core
    PUBLIC waypost_flags Qt6::Network
    PRIVATE Boost::json ICU::uc PkgConfig::Sodium tomlplusplus::tomlplusplus)
waypost_precompile(waypost_core)

add_library(waypost_client STATIC client/Client.cpp)
target_link_libraries(waypost_client PUBLIC waypost_core)

add_library(waypost_server STATIC
    accounts/Accounts.cpp
    accounts/Authenticator.cpp
    accounts/KeyUses.cpp
    accounts/Keys.cpp
    alerts/AlertSender.cpp
    alerts/Monitor.cpp
    alerts/OutageSender.cpp
    analytics/Agents.cpp
    analytics/ClickCounter.cpp
    analytics/ClickNotes.cpp
    analytics/ClickSums.cpp
    analytics/Statistics.cpp
    analytics/TopLinks.cpp
    backup/Backups.cpp
    backup/Move.cpp
    backup/Restore.cpp
    cache/EntryTable.cpp
    cache/Floors.cpp
    cache/LocalCache.cpp
    cache/LowerTiers.cpp
    cache/RedisCache.cpp
    cache/Resolver.cpp
    cache/Tracer.cpp
    cluster/Announcer.cpp
    cluster/ChangeApplier.cpp
    cluster/Follower.cpp
    cluster/Housekeeper.cpp
    cluster/Roster.cpp
    http/Connection.cpp
    http/Gate.cpp
    http/IoThread.cpp
    http/Listener.cpp
    http/Request.cpp
    http/RequestParser.cpp
    http/Response.cpp
    http/Router.cpp
    http/Tls.cpp
    limiter/Algorithms.cpp
    limiter/Caller.cpp
    limiter/CallerRules.cpp
    limiter/Limiter.cpp
    limiter/LocalBuckets.cpp
    limiter/RedisBuckets.cpp
    limiter/SlowLane.cpp
    links/CodeGenerator.cpp
    links/Expiries.cpp
    links/LinkCreator.cpp
    links/LinkEditor.cpp
    links/LinkFinder.cpp
    links/LinkImporter.cpp
    links/LinkRules.cpp
    links/QrCode.cpp
    links/Site.cpp
    links/SiteEditor.cpp
    ops/Actions.cpp
    ops/AuditTrail.cpp
    ops/Bulletin.cpp
    ops/CacheReport.cpp
    ops/LimiterReport.cpp
    ops/Observatory.cpp
    ops/Orders.cpp
    ops/OverviewReport.cpp
    ops/OwnFigures.cpp
    ops/Publisher.cpp
    ops/ReplicationReport.cpp
    ops/Timeline.cpp
    outbox/Census.cpp
    outbox/Channels.cpp
    outbox/Courier.cpp
    outbox/Deliverer.cpp
    outbox/Dispatcher.cpp
    outbox/Mail.cpp
    outbox/Notifier.cpp
    outbox/OutboxDesk.cpp
    outbox/Reach.cpp
    outbox/Webhooks.cpp
    redis/Redis.cpp
    redis/Wire.cpp
    routes/AccountRoutes.cpp
    routes/ApiRoutes.cpp
    routes/Call.cpp
    routes/CreateRoutes.cpp
    routes/Doors.cpp
    routes/EditRoutes.cpp
    routes/FindRoutes.cpp
    routes/Front.cpp
    routes/Limits.cpp
    routes/LinkRoutes.cpp
    routes/OpsRoutes.cpp
    routes/OutboxRoutes.cpp
    routes/Pages.cpp
    routes/Replies.cpp
    routes/SiteRoutes.cpp
    routes/Visits.cpp
    routes/WebPage.cpp
    runtime/Backends.cpp
    runtime/DataFolder.cpp
    runtime/DatabaseMark.cpp
    runtime/Installation.cpp
    runtime/Maintenance.cpp
    runtime/Server.cpp
    runtime/Services.cpp
    storage/AccountTable.cpp
    storage/AlertTable.cpp
    storage/AuditTable.cpp
    storage/BulletinTable.cpp
    storage/ChangeLog.cpp
    storage/ClickTable.cpp
    storage/ConnectionPool.cpp
    storage/ControlTable.cpp
    storage/Database.cpp
    storage/DomainTable.cpp
    storage/IdempotencyTable.cpp
    storage/InstallationTable.cpp
    storage/LinkList.cpp
    storage/LinkTable.cpp
    storage/Migrations.cpp
    storage/NodeTable.cpp
    storage/OutboxTable.cpp
    storage/Replica.cpp
    storage/SearchIndex.cpp
    storage/SharedCommits.cpp
    storage/TagTable.cpp
    storage/WebhookTable.cpp
    storage/postgres/Pipeline.cpp
    storage/postgres/PostgresDriver.cpp
    storage/postgres/Wal.cpp
    storage/sqlite/SqliteDriver.cpp
    storage/sqlite/SqliteFiles.cpp)
target_link_libraries(waypost_server
    PUBLIC waypost_core Boost::headers
    PRIVATE CURL::libcurl PkgConfig::Hiredis PkgConfig::Pq PkgConfig::XxHash Qt6::HttpServer SQLite::SQLite3
    OpenSSL::SSL PkgConfig::Png PkgConfig::QrEncode PkgConfig::Re2 PkgConfig::Yaml)
waypost_precompile(waypost_server <QHostAddress> <future>
    <boost/container/small_vector.hpp> <boost/unordered/unordered_flat_map.hpp>)
qt_add_resources(waypost_server migrations PREFIX /migrations BASE storage/migrations FILES
    storage/migrations/001-links.sql
    storage/migrations/002-fleet.sql
    storage/migrations/003-teams.sql
    storage/migrations/004-options.sql)
qt_add_resources(waypost_server agents PREFIX /uap-core BASE "${WAYPOST_UAP_CORE}" FILES
    "${WAYPOST_UAP_CORE}/regexes.yaml")
file(GLOB web_page CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
    ../resources/app/*.css ../resources/app/*.html ../resources/app/*.js)
qt_add_resources(waypost_server served PREFIX /resources BASE ../resources FILES
    ${web_page}
    ../resources/openapi.json
    ../resources/pages/favicon.ico
    ../resources/pages/notice.html)

add_subdirectory(transfer)
