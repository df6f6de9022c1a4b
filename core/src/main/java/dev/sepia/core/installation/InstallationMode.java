package dev.sepia.core.installation;

/**
 * Whether this process is {@code sepia dev}. The command that starts the process registers it as a bean, so no setting
 * can relax a production process.
 */
public enum InstallationMode {
    PRODUCTION,
    /** Also allows {@code file://} sources and plain HTTP to loopback addresses. */
    DEVELOPMENT
}
