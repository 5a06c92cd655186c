package android.os;

import java.io.BufferedReader;
import java.io.FileReader;
import java.io.IOException;

/** After core/java/android/os/BatteryManager.java. Each call asks the HAL, whatever the service pretends. */
public class BatteryManager {
    public long getLongProperty(int id) {
        try {
            switch (id) {
                case 2:
                    return Long.parseLong(read("current_now"));
                case 6:
                    return read("status").equals("Charging") ? 2 : 3;
                default:
                    return Long.MIN_VALUE;
            }
        } catch (IOException | NumberFormatException unsupported) {
            return Long.MIN_VALUE;
        }
    }

    private static String read(String name) throws IOException {
        try (BufferedReader file = new BufferedReader(new FileReader("/hal/power_supply/battery/" + name))) {
            return file.readLine();
        }
    }
}
