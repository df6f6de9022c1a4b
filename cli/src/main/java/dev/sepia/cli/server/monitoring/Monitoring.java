package dev.sepia.cli.server.monitoring;

import com.zaxxer.hikari.HikariDataSource;
import dev.sepia.core.notice.Notices;
import dev.sepia.core.run.RunStatus;
import dev.sepia.core.supervision.Backlog;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;

/** Import this beside a server or a worker. */
@Configuration(proxyBeanMethods = false)
@ComponentScan
@EnableConfigurationProperties(MonitoringSettings.class)
public class Monitoring {
    @Bean
    PrometheusMeterRegistry meters(HikariDataSource pool, Backlog backlog, Notices notices) {
        var meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        Stream.of(new JvmMemoryMetrics(), new ProcessorMetrics(), new UptimeMetrics(), new FileDescriptorMetrics())
                .forEach(binder -> binder.bindTo(meters));
        Gauge.builder(
                        "sepia.database.connections.active",
                        () -> pool.getHikariPoolMXBean().getActiveConnections())
                .description("Connections in use")
                .register(meters);
        Gauge.builder(
                        "sepia.database.connections.awaited",
                        () -> pool.getHikariPoolMXBean().getThreadsAwaitingConnection())
                .description("Requests and steps that wait for a connection")
                .register(meters);
        for (RunStatus status : List.of(RunStatus.QUEUED, RunStatus.RUNNING, RunStatus.WAITING_APPROVAL)) {
            Gauge.builder("sepia.runs.open", () -> backlog.count(status))
                    .description("Runs in the whole installation")
                    .tag("status", status.wireName())
                    .register(meters);
        }
        Gauge.builder("sepia.notices.undelivered", notices::countUndelivered)
                .description("Notices that the webhook has not taken, in the whole installation")
                .register(meters);
        return meters;
    }
}
