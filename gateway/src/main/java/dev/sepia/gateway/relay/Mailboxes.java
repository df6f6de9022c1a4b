package dev.sepia.gateway.relay;

import dev.sepia.core.sealing.GatewayVault;
import dev.sepia.core.sealing.SealedName;
import dev.sepia.core.storage.Notifications;
import dev.sepia.gateway.protocol.Reply;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;
import tools.jackson.databind.JsonNode;

/** Takes a client's answer to the replica that asked, and what follows from it back. All of it is sealed on the way. */
@Component
class Mailboxes {
    private final JdbcClient jdbc;
    private final GatewayVault vault;
    private final Notifications notifications;

    Mailboxes(JdbcClient jdbc, GatewayVault vault, Notifications notifications) {
        this.jdbc = jdbc;
        this.vault = vault;
        this.notifications = notifications;
    }

    /** Returns false if nobody waits for it: the question was never asked, is answered, or is too old. */
    @Transactional
    boolean answer(Address question, JsonNode response) {
        boolean awaited = jdbc.sql("update gateway_mailbox set answered = true where id = ? and not answered")
                        .param(question.value())
                        .update()
                == 1;
        if (awaited) {
            vault.put(sealed(question), response);
            notifications.publish(question);
        }
        return awaited;
    }

    /** Call it before the client is asked. */
    void open(Address question) {
        jdbc.sql("insert into gateway_mailbox (id) values (?)")
                .param(question.value())
                .update();
    }

    /** Empty if {@code end} comes first. The mailbox is gone afterwards. */
    Optional<Reply> awaitAnswer(Address question, CompletableFuture<?> end) throws InterruptedException {
        try {
            return Waiting.until(notifications, question, end, () -> vault.find(sealed(question), JsonNode.class))
                    .flatMap(Reply::in);
        } finally {
            jdbc.sql("delete from gateway_mailbox where id = ?")
                    .param(question.value())
                    .update();
            discard(question);
        }
    }

    void append(Address series, JsonNode message) {
        vault.append(sealed(series), message);
        notifications.publish(series);
    }

    Optional<JsonNode> read(Address series, int position) {
        return vault.entry(sealed(series), position, JsonNode.class);
    }

    void discard(Address address) {
        vault.delete(sealed(address));
    }

    private static SealedName sealed(Address address) {
        return SealedName.of(GatewayVault.TRANSIENT, address);
    }
}
