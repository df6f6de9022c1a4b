package dev.sepia.gateway.relay;

import com.google.common.base.Stopwatch;
import dev.sepia.core.storage.Notifications;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Takes a cancellation to the replica that runs the request. It is stored, because that replica starts to listen late. */
@Component
class Cancellations {
    private final JdbcClient jdbc;
    private final Notifications notifications;

    Cancellations(JdbcClient jdbc, Notifications notifications) {
        this.jdbc = jdbc;
        this.notifications = notifications;
    }

    void cancel(Address request) {
        jdbc.sql("""
                        with old as (delete from gateway_cancellation where created_at < now() - interval '1 minute' and id <> :id)
                        insert into gateway_cancellation values (:id, now()) on conflict (id) do update set created_at = now()""").param("id", request.value()).update();
        notifications.publish(request);
    }

    /** Returns at once. A cancellation from before {@code age} began was for an earlier request with the same id. */
    void watch(Address request, Stopwatch age, Conversation conversation) {
        Waiting.inTheBackground(() -> {
            if (Waiting.until(notifications, request, conversation.over, () -> find(request, age))
                    .isPresent()) {
                conversation.cancellation().complete(null);
            }
        });
    }

    private Optional<String> find(Address request, Stopwatch age) {
        return jdbc.sql("select id from gateway_cancellation where id = ? and created_at > now() - ? * interval '1 ms'")
                .params(request.value(), age.elapsed().toMillis())
                .query(String.class)
                .optional();
    }
}
