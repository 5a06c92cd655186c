package cryptobench.protocol;

import java.util.zip.CRC32;

/** What the host needs to check an output of any length: its last bytes, and a CRC of the rest. */
public final class Proof {
    private final int tailBytes;
    private final CRC32 crc = new CRC32();
    private byte[] tail = new byte[0];
    private long length;
    private int word;

    public Proof(int tailBytes) {
        this.tailBytes = tailBytes;
    }

    /** The checksum's word: the first four bytes, little-endian, with zeros for those that are missing. */
    public static int word(byte[] data, int count) {
        if (count >= 4) {
            return data[0] & 0xff | (data[1] & 0xff) << 8 | (data[2] & 0xff) << 16 | data[3] << 24;
        }
        int word = 0;
        for (int i = 0; i < count; i++) {
            word |= (data[i] & 0xff) << 8 * i;
        }
        return word;
    }

    /** Takes the output's next bytes. */
    public Proof add(byte[] data, int count) {
        if (length < 4) {
            word |= word(data, count) << 8 * (int) length;
        }
        length += count;

        byte[] next = new byte[(int) Math.min(tailBytes, length)];
        int fromData = Math.min(count, next.length);
        int fromTail = next.length - fromData;
        crc.update(tail, 0, tail.length - fromTail);
        crc.update(data, 0, count - fromData);
        System.arraycopy(tail, tail.length - fromTail, next, 0, fromTail);
        System.arraycopy(data, count - fromData, next, fromTail, fromData);
        tail = next;
        return this;
    }

    public int word() {
        return word;
    }

    Event toEvent(int slot, String part) {
        return new Event("proof")
                .with("slot", slot)
                .with("part", part)
                .with("length", length)
                .with("tail", tail)
                .with("crc32", crc.getValue())
                .withUnsigned("word", word);
    }
}
