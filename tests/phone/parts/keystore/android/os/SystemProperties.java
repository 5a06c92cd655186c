package android.os;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;

public final class SystemProperties {
    public static String get(String name) throws IOException {
        String start = "[" + name + "]: [";
        for (String line : Files.readAllLines(Paths.get("/data/phone/getprop"))) {
            if (line.startsWith(start)) {
                return line.substring(start.length(), line.length() - 1);
            }
        }
        return "";
    }
}
