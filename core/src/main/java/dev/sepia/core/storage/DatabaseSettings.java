package dev.sepia.core.storage;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** Where the ledger is. {@code url} is a JDBC URL. */
@ConfigurationProperties("sepia.database")
public record DatabaseSettings(
        @DefaultValue("") String url,
        @DefaultValue("sepia") String user,
        @DefaultValue("") String password,
        @DefaultValue("16") int connections) {
    public DatabaseSettings {
        if (!url.startsWith("jdbc:postgresql:")) {
            throw new IllegalArgumentException(
                    "Set SEPIA_DATABASE_URL to a PostgreSQL JDBC URL, such as jdbc:postgresql://db.example.test/sepia.");
        }
    }

    @Override
    public String toString() {
        return "DatabaseSettings[user=" + user + "]";
    }
}
