import { showShop } from '../../components/welcome/shop';
import { servePicker } from '../../lib/picker/serve-picker';

showShop();
servePicker();
