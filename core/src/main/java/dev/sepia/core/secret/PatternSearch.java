package dev.sepia.core.secret;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds many strings in one pass over a text (Aho-Corasick). The automaton holds only the head of a long string, so
 * that large secrets cost little memory; the rest is compared where the head matches.
 */
final class PatternSearch {
    private static final int HEAD = 96;
    private static final int ROOT = 0;

    private final char[] letter;
    private final int[] firstChild;
    private final int[] nextSibling;
    private final int[] fallback;
    private final byte[] longestMatch;
    private final Map<Integer, List<String>> longPatterns = new HashMap<>();
    private int nodes = 1;

    PatternSearch(Set<String> patterns) {
        int capacity = 1
                + patterns.stream()
                        .mapToInt(pattern -> Math.min(pattern.length(), HEAD))
                        .sum();
        letter = new char[capacity];
        firstChild = new int[capacity];
        nextSibling = new int[capacity];
        fallback = new int[capacity];
        longestMatch = new byte[capacity];
        patterns.forEach(this::add);
        linkFallbacks();
    }

    /** The positions of the text that belong to any match. */
    BitSet covered(String text) {
        BitSet covered = new BitSet();
        int node = ROOT;
        int comparedUntil = 0;
        for (int end = 1; nodes > 1 && end <= text.length(); end++) {
            node = step(node, text.charAt(end - 1));
            int start = end - longestMatch[node];
            covered.set(start, end);
            if (longestMatch[node] == HEAD && end > comparedUntil) {
                for (String pattern : longPatterns.getOrDefault(node, List.of())) {
                    comparedUntil = Math.max(comparedUntil, endOfAgreement(text, start, pattern));
                }
                covered.set(start, Math.max(end, comparedUntil));
            }
        }
        return covered;
    }

    private static int endOfAgreement(String text, int start, String pattern) {
        int limit = Math.min(text.length(), start + pattern.length());
        int end = start + HEAD;
        while (end < limit && text.charAt(end) == pattern.charAt(end - start)) {
            end++;
        }
        return end;
    }

    private void add(String pattern) {
        int length = Math.min(pattern.length(), HEAD);
        int node = ROOT;
        for (int index = 0; index < length; index++) {
            int child = child(node, pattern.charAt(index));
            if (child == ROOT) {
                child = nodes++;
                letter[child] = pattern.charAt(index);
                nextSibling[child] = firstChild[node];
                firstChild[node] = child;
            }
            node = child;
        }
        longestMatch[node] = (byte) length;
        if (pattern.length() > HEAD) {
            longPatterns.computeIfAbsent(node, _ -> new ArrayList<>()).add(pattern);
        }
    }

    private void linkFallbacks() {
        int[] queue = new int[nodes];
        int queued = 1;
        for (int index = 0; index < queued; index++) {
            int parent = queue[index];
            for (int node = firstChild[parent]; node != ROOT; node = nextSibling[node]) {
                fallback[node] = parent == ROOT ? ROOT : step(fallback[parent], letter[node]);
                longestMatch[node] = (byte) Math.max(longestMatch[node], longestMatch[fallback[node]]);
                queue[queued++] = node;
            }
        }
    }

    private int step(int from, char next) {
        for (int node = from; ; node = fallback[node]) {
            int child = child(node, next);
            if (child != ROOT || node == ROOT) {
                return child;
            }
        }
    }

    private int child(int parent, char wanted) {
        int node = firstChild[parent];
        while (node != ROOT && letter[node] != wanted) {
            node = nextSibling[node];
        }
        return node;
    }
}
