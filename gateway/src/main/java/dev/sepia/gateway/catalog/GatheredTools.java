package dev.sepia.gateway.catalog;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.sepia.gateway.tool.Tool;
import java.util.Collection;

/**
 * Bounds the definitions that listings in progress hold, each until its slowest server has answered. A definition that
 * several hold counts once.
 */
final class GatheredTools {
    private final Multiset<String> holders = HashMultiset.create();
    private long room;

    GatheredTools(long bytes) {
        room = bytes;
    }

    /** Takes all of them, or none and returns false. */
    synchronized boolean hold(Collection<Tool> tools) {
        for (Tool tool : tools) {
            if (holders.add(tool.fingerprint(), 1) == 0) {
                room -= tool.json().length();
            }
        }
        boolean fits = room >= 0;
        if (!fits) {
            release(tools);
        }
        return fits;
    }

    synchronized void release(Collection<Tool> tools) {
        for (Tool tool : tools) {
            if (holders.remove(tool.fingerprint(), 1) == 1) {
                room += tool.json().length();
            }
        }
    }
}
