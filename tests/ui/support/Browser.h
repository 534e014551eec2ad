#pragma once

#include <QTemporaryDir>

namespace waypost::test {

// Headless Chromium. Its visits share one profile, and so one cache, as a person's do.
class Browser {
public:
    // Chromium's own would give it away as a robot.
    static constexpr const char* userAgent = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, "
                                             "like Gecko) Chrome/130.0.0.0 Safari/537.36";

    // The page that it ends up on. The event loop runs meanwhile. Ends the test if Chromium fails.
    [[nodiscard]] QString visit(const QString& url) const;

private:
    QTemporaryDir m_profile;
};

} // namespace waypost::test
