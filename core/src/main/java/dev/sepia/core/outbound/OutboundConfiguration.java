package dev.sepia.core.outbound;

import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import dev.sepia.core.installation.InstallationMode;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.postgresql.Driver;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(OutboundSettings.class)
class OutboundConfiguration {
    @Bean
    OutboundGuard outboundGuard(
            OutboundSettings settings,
            InstallationMode mode,
            @Value("${sepia.database.url:}") String databaseUrl,
            @Value("${sepia.temporal.address:127.0.0.1:7233}") String temporalAddress) {
        return new OutboundGuard(settings, mode, ownServices(databaseUrl, temporalAddress), NameResolver.SYSTEM);
    }

    @Bean
    OutboundTrust outboundTrust(OutboundSettings settings) {
        return new OutboundTrust(settings);
    }

    @Bean
    OutboundHttp outboundHttp(OutboundGuard guard, OutboundTrust trust) {
        return new OutboundHttp(guard, trust);
    }

    static List<String> ownServices(String databaseUrl, String temporalAddress) {
        // A gRPC target may name its resolver first, as in dns:///temporal:7233.
        Stream<String> temporal = Stream.of(temporalAddress.substring(temporalAddress.lastIndexOf('/') + 1));
        Properties database = Driver.parseURL(databaseUrl, null);
        if (database == null) {
            return temporal.toList();
        }
        Stream<String> servers = Streams.zip(
                Splitter.on(',').splitToStream(database.getProperty("PGHOST")),
                Splitter.on(',').splitToStream(database.getProperty("PGPORT")),
                (host, port) -> host + ":" + port);
        return Stream.concat(servers, temporal).toList();
    }
}
