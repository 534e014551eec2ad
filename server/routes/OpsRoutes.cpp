#include "server/routes/OpsRoutes.h"

#include "server/storage/AuditTable.h"

namespace waypost::routes {
namespace {

using Work = ApiRoutes::Work;
using Who = ApiRoutes::Who;
using Answer = Result<http::Response>;

template <class Report>
void addReport(ApiRoutes& routes, const QString& name, const Reports& reports,
               Report (Reports::*make)(const View&) const) {
    routes.add({"GET", "/api/v1/ops/" + name, Work::Operations, Who::Watchers, {"span", "node"}},
               [&reports, make](const Call& call) -> Answer {
                   WAYPOST_TRY(const auto query, call.reportQuery());
                   WAYPOST_TRY(const View view, reports.observatory.view(query));
                   return json((reports.*make)(view));
               });
}

void addAction(ApiRoutes& routes, const ApiRoutes::Spec& spec,
               std::function<Actions::Answer(const Call&)> act) {
    routes.add(spec, [act = std::move(act)](const Call& call) -> Answer {
        WAYPOST_TRY(const auto confirmation, act(call));
        return json(confirmation, statusOf(confirmation));
    });
}

template <class Body>
void addAction(ApiRoutes& routes, const QString& path, const Actions& actions,
               Actions::Answer (Actions::*act)(const Account&, const Body&) const) {
    addAction(routes, {"POST", path, Work::Write, Who::Admins},
              [&actions, act](const Call& call) -> Actions::Answer {
                  WAYPOST_TRY(const auto body, call.body<Body>());
                  return (actions.*act)(call.caller, body);
              });
}

} // namespace

void addReportRoutes(ApiRoutes& routes, const Reports& reports, const Metrics& metrics) {
    routes.add({"GET", "/metrics", Work::Operations, Who::Watchers}, [&metrics](const Call& /*call*/) {
        return http::Response::of(200, "text/plain; version=0.0.4; charset=utf-8", metrics.prometheusText());
    });
    addReport(routes, "overview", reports, &Reports::overview);
    addReport(routes, "cache", reports, &Reports::cache);
    addReport(routes, "limiter", reports, &Reports::limiter);
    addReport(routes, "replication", reports, &Reports::replication);
}

void addBackupRoutes(ApiRoutes& routes, Backups& backups, const Actions& actions) {
    routes.add({"GET", "/api/v1/ops/backups", Work::Operations, Who::Watchers},
               [&backups](const Call& /*call*/) -> Answer {
                   WAYPOST_TRY(const auto all, backups.list());
                   return json(api::Page<api::Backup>{all});
               });
    routes.add({"POST", "/api/v1/ops/backups", Work::Write, Who::Admins},
               [&backups, &actions](const Call& call) -> Answer {
                   WAYPOST_TRY(const api::Backup backup, backups.make(api::BackupKind::Manual));
                   // The backup is sound even if this fails.
                   (void)actions.database.write([&](storage::Sql& sql) {
                       return storage::audit::record(sql, call.caller, backup.createdAt, "backup.made",
                                                     backup.name);
                   });
                   return json(backup, 201);
               });
    routes.add({"GET", "/api/v1/ops/backups/{name}", Work::Read, Who::Admins, {"offset"}},
               [&backups](const Call& call) -> Answer {
                   WAYPOST_TRY(const auto offset, call.number("offset", 0, qint64{1} << 50));
                   WAYPOST_TRY(const QByteArray piece,
                               backups.readPiece(call.arguments.at(0), offset.value_or(0)));
                   return http::Response::of(200, "application/octet-stream", piece);
               });
}

void addActionRoutes(ApiRoutes& routes, const Actions& actions, const Site& site) {
    const auto nameOf = [&site](const Call& call) -> Result<LinkName> {
        WAYPOST_TRY(const Code code, Code::parse(call.arguments.at(0)));
        WAYPOST_TRY(const std::string domain, site.domainNamed(call.parameters.value("domain")));
        return LinkName{code, domain};
    };
    routes.add({"GET", "/api/v1/ops/cache/codes/{code}", Work::Read, Who::Watchers, {"domain"}},
               [&actions, nameOf](const Call& call) -> Answer {
                   WAYPOST_TRY(const LinkName name, nameOf(call));
                   return json(actions.trace(name));
               });
    addAction(routes, {"DELETE", "/api/v1/ops/cache/codes/{code}", Work::Write, Who::Admins, {"domain"}},
              [&actions, nameOf](const Call& call) -> Actions::Answer {
                  WAYPOST_TRY(const LinkName name, nameOf(call));
                  return actions.evict(call.caller, name);
              });
    addAction(routes, "/api/v1/ops/cache/flush", actions, &Actions::flush);

    addAction(routes, "/api/v1/ops/limiter/reset", actions, &Actions::resetBucket);
    addAction(routes, "/api/v1/ops/limiter/rules", actions, &Actions::setRule);
    addAction(routes, {"DELETE", "/api/v1/ops/limiter/rules", Work::Write, Who::Admins, {"key"}},
              [&actions](const Call& call) {
                  return actions.removeRule(call.caller, call.parameters.value("key"));
              });

    addAction(routes, {"PATCH", "/api/v1/ops/replicas/{name}", Work::Write, Who::Admins},
              [&actions](const Call& call) -> Actions::Answer {
                  WAYPOST_TRY(const auto edit, call.body<api::EditReplica>());
                  WAYPOST_TRY(const bool out, required(edit.takenOut, "taken_out"));
                  return actions.takeReplicaOut(call.caller, call.arguments.at(0), out);
              });
    addAction(routes, {"PATCH", "/api/v1/ops/nodes/{id}", Work::Write, Who::Admins},
              [&actions](const Call& call) -> Actions::Answer {
                  WAYPOST_TRY(const auto edit, call.body<api::EditNode>());
                  WAYPOST_TRY(const bool drained, required(edit.drained, "drained"));
                  return actions.drainNode(call.caller, call.arguments.at(0), drained);
              });
    routes.add({"DELETE", "/api/v1/ops/nodes/{id}", Work::Write, Who::Admins}, [&actions](const Call& call) {
        return json(actions.forgetNode(call.caller, call.arguments.at(0)));
    });
}

} // namespace waypost::routes
