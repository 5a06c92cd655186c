package cryptobench.protocol;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The fields of a job. A getter without a fallback names the field that is missing or malformed. */
public final class Job {
    private static final String JOB_FIELDS =
            "protocol library family algorithm hash curve mode padding key_bits iterations memory lanes chunk operation accel size simd"
                    + " cpu threads_stay pin_ns ramp_ns read_clock counters work_dir deadline_ns beat_ns watch watch_ns"
                    + " pool pattern pattern_path key nonce aad private public peer private_der public_der peer_der"
                    + " dh_p dh_g dh_q given forged tail jni_path jit_threshold key_notes certificate sweep"
                    + " long_ns warmup_min_ns warmup_max_ns batch_ns batch_ops sample_ns samples measure_max_ns idle_ns"
                    + " function undo handshake turns stays";
    private static final String PLAN_FIELDS = "watches token next starts turn_ns lead_in";

    private final Map<String, List<String>> fields = new HashMap<>();

    void add(String name, String value) {
        List<String> values = fields.get(name);
        if (values == null) {
            values = new ArrayList<>();
            fields.put(name, values);
        }
        values.add(value);
    }

    public void refuseUnknownFields() {
        refuseAllBut(JOB_FIELDS);
    }

    void refuseAllButAPlan() {
        refuseAllBut(PLAN_FIELDS);
    }

    private void refuseAllBut(String spacedNames) {
        List<String> known = Arrays.asList(spacedNames.split(" "));
        for (String name : fields.keySet()) {
            if (!known.contains(name)) {
                throw bad(name, "is a field that this payload does not know");
            }
        }
    }

    public boolean takesTurns() {
        return number("turns", 0) != 0;
    }

    public boolean has(String name) {
        return fields.containsKey(name);
    }

    public String text(String name) {
        return unescape(name, raw(name, 0));
    }

    public String text(String name, String fallback) {
        return has(name) ? text(name) : fallback;
    }

    public List<String> texts(String name) {
        List<String> texts = new ArrayList<>();
        if (has(name)) {
            for (String value : fields.get(name)) {
                texts.add(unescape(name, value));
            }
        }
        return texts;
    }

    public long number(String name) {
        return numberAt(name, 0);
    }

    private long numberAt(String name, int index) {
        long number;
        try {
            number = Long.parseLong(raw(name, index));
        } catch (NumberFormatException malformed) {
            throw bad(name, "is not a number");
        }
        if (number < 0) {
            throw bad(name, "is negative");
        }
        return number;
    }

    public long number(String name, long fallback) {
        return has(name) ? number(name) : fallback;
    }

    /** A number that fits an int. */
    public int count(String name) {
        return countAt(name, 0);
    }

    /** A list of them, which may be empty. */
    public int[] counts(String name) {
        int[] counts = new int[has(name) ? fields.get(name).size() : 0];
        for (int index = 0; index < counts.length; index++) {
            counts[index] = countAt(name, index);
        }
        return counts;
    }

    private int countAt(String name, int index) {
        long number = numberAt(name, index);
        if (number > Integer.MAX_VALUE) {
            throw bad(name, "is too large");
        }
        return (int) number;
    }

    public byte[] bytes(String name) {
        return bytes(name, 0);
    }

    public byte[] bytes(String name, int slot) {
        try {
            return Encoding.unhex(raw(name, slot));
        } catch (NumberFormatException malformed) {
            throw bad(name, "is not hex");
        }
    }

    /** A list with one value a slot. */
    public byte[][] slots(String name) {
        byte[][] values = new byte[pool()][];
        for (int slot = 0; slot < values.length; slot++) {
            values[slot] = bytes(name, slot);
        }
        return values;
    }

    public int pool() {
        long pool = number("pool", 1);
        if (pool != 1 && pool != 2 && pool != 4) {
            throw bad("pool", "is not 1, 2 or 4");
        }
        return (int) pool;
    }

    public int tailBytes() {
        return has("tail") ? count("tail") : 0;
    }

    private String raw(String name, int slot) {
        List<String> values = fields.get(name);
        if (values == null || slot >= values.size()) {
            throw bad(name, values == null ? "is missing" : "has no value for slot " + slot);
        }
        return values.get(slot);
    }

    private static String unescape(String name, String value) {
        try {
            return Encoding.unescape(value);
        } catch (NumberFormatException malformed) {
            throw bad(name, "has a broken escape");
        }
    }

    private static BadJobException bad(String name, String fault) {
        return new BadJobException("the job's " + name + " " + fault);
    }
}
