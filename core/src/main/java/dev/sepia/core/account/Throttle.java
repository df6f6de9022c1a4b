package dev.sepia.core.account;

import com.google.common.net.InetAddresses;
import dev.sepia.core.access.Secrets;
import dev.sepia.core.error.ErrorCode;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Counts attempts in the ledger, so that a limit holds over all servers. Use it outside any transaction that may fail. */
@Service
public class Throttle {
    public static final String REASON = "too_many_attempts";
    public static final Duration WINDOW = Duration.ofMinutes(15);

    private final JdbcClient jdbc;

    Throttle(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** The key for attempts from one network address. One IPv6 subscriber has a whole /64. */
    public static String from(String activity, String address) {
        boolean isVersion6 = InetAddresses.isInetAddress(address) && address.contains(":");
        String network = isVersion6
                ? HexFormat.of()
                        .formatHex(
                                Arrays.copyOf(InetAddresses.forString(address).getAddress(), 8))
                : address;
        return activity + " from " + network;
    }

    /** Counts before the work is done, so that parallel attempts cannot slip through together. */
    public void count(String key, int limit) {
        int count = jdbc.sql("""
                insert into attempt as old values (?, 1, now() + ? * interval '1 second')
                on conflict (key) do update
                set count = case when old.resets_at > now() then old.count + 1 else 1 end,
                    resets_at = case when old.resets_at > now() then old.resets_at else excluded.resets_at end
                returning count""")
                .params(Secrets.hash(key), WINDOW.toSeconds())
                .query(Integer.class)
                .single();
        if (count > limit) {
            throw ErrorCode.RESOURCE_EXHAUSTED.exception(
                    REASON, "Too many attempts. Try again in " + WINDOW.toMinutes() + " minutes.");
        }
    }

    /** Takes back an attempt that succeeded. */
    void forgive(String key) {
        jdbc.sql("update attempt set count = count - 1 where key = ? and count > 0")
                .param(Secrets.hash(key))
                .update();
    }

    public void forgetOld() {
        jdbc.sql("delete from attempt where resets_at < now()").update();
    }
}
