#include "ui/remote/Keychain.h"

#include <qt6keychain/keychain.h>

namespace waypost::ui::keychain {
namespace {

// It begins once the event loop runs again, and deletes itself when it is done.
template <class Job> Job* jobFor(const QUrl& server) {
    auto* job = new Job("Waypost");
    job->setInsecureFallback(false); // which would be a plain file
    job->setKey(server.toString());
    job->start();
    return job;
}

} // namespace

void read(const QUrl& server, QObject* owner, std::function<void(const QString& key)> done) {
    auto* job = jobFor<QKeychain::ReadPasswordJob>(server);
    QObject::connect(job, &QKeychain::Job::finished, owner, [job, done = std::move(done)] {
        done(job->error() == QKeychain::NoError ? job->textData() : QString());
    });
}

void write(const QUrl& server, const QString& key) {
    jobFor<QKeychain::WritePasswordJob>(server)->setTextData(key);
}

void remove(const QUrl& server) {
    jobFor<QKeychain::DeletePasswordJob>(server);
}

} // namespace waypost::ui::keychain
